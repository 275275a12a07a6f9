//! Carries values between a port's field and its key.

use core::marker::PhantomData;
use core::mem;

use bt_macros::tick_path;

use super::abilities::Cloner;
use super::errors::{Fault, OrFault, Spot};
use super::ports::{Field, HasPort};
use crate::model::{Direction, Need, PortInfo};

/// Port number `INDEX` of the node `T`. The macro does not know its direction, so it calls all that could apply.
pub struct Wire<T, const INDEX: usize>(PhantomData<T>);

#[tick_path]
impl<T: HasPort<INDEX>, const INDEX: usize> Wire<T, INDEX> {
    const INFO: PortInfo = T::__PORTS[INDEX];
    const IS_INOUT: bool = matches!(Self::INFO.direction, Direction::Inout);
    pub const TYPE_NAME: &'static str = Self::INFO.type_name;
    pub const READS: bool = !matches!(Self::INFO.direction, Direction::Output);
    pub const WRITES: bool = !matches!(Self::INFO.direction, Direction::Input);

    pub fn set(node: &mut T, value: Option<T::Value>) {
        match (node.field(), value) {
            (Field::Plain(field), Some(value)) => *field = value,
            (Field::Optional(field), value) => *field = value,
            (Field::Plain(_), None) => {}
        }
    }

    pub fn require(key: &mut Option<T::Value>, spot: &'static Spot) -> OrFault<()> {
        if const { matches!(Self::INFO.need, Need::Required) } && key.is_none() {
            Err(Fault::unset(spot))
        } else {
            Ok(())
        }
    }

    /// Fills the stand-in that is lent when the key must stay where it is.
    pub fn copy_in(stand_in: &mut Option<T::Value>, key: &mut Option<T::Value>, clone: Cloner<T::Value, T::Value>) {
        match (key, clone) {
            (Some(value), Some(clone)) => clone(stand_in, value),
            _ => *stand_in = None,
        }
    }

    /// Says whether there is a loan to return. It cannot panic.
    pub fn lend(node: &mut T, key: &mut Option<T::Value>) -> bool {
        let lends = Self::READS && (const { !matches!(Self::INFO.need, Need::KeepsDefault) } || key.is_some());
        Self::swap(node, key, lends);
        lends
    }

    /// Returns a loan, or makes it.
    pub fn swap(node: &mut T, key: &mut Option<T::Value>, is_loan: bool) {
        match (node.field(), key) {
            (Field::Plain(field), Some(value)) if is_loan => mem::swap(field, value),
            (Field::Optional(field), key) if is_loan => mem::swap(field, key),
            _ => {}
        }
    }

    /// After all loans are back. Says whether the key was written.
    pub fn deliver(node: &mut T, key: &mut Option<T::Value>, stand_in: Option<&mut Option<T::Value>>) -> bool {
        match (node.field(), stand_in) {
            (Field::Optional(output @ Some(_)), _) if !Self::READS => *key = output.take(),
            (_, Some(stand_in)) if Self::IS_INOUT => mem::swap(key, stand_in),
            _ => return Self::IS_INOUT,
        }
        true
    }

    /// The same, in the middle of a control's tick.
    pub fn publish(node: &mut T, key: &mut Option<T::Value>, clone: Cloner<T::Value, T::Value>) -> bool {
        match (node.field(), clone) {
            (Field::Plain(value) | Field::Optional(Some(value)), Some(clone)) if Self::IS_INOUT => clone(key, value),
            _ if Self::IS_INOUT => *key = None,
            _ => return Self::deliver(node, key, None),
        }
        true
    }
}
