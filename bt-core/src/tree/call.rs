use bt_macros::tick_path;

use super::Tree;
use crate::protocol::{AnyLink, Archive, Cut, Forecast, Unlinked};

/// A hidden method of [`Tree`] other than the tick, for code that cannot be generic: a closure, or a method behind `dyn`.
pub enum Call<'a, 'archive> {
    Cut(Cut),
    Forecast { is_sure: bool, answer: &'a mut Forecast },
    Transfer(&'a mut Archive<'archive>),
}

#[tick_path]
impl Call<'_, '_> {
    pub(crate) fn make<C>(self, tree: &mut impl Tree<C>, context: Option<&mut C>, link: AnyLink<'_>) {
        match (self, context, link) {
            (Self::Cut(cut), context, None) => tree.__cut(cut, context, Unlinked),
            (Self::Cut(cut), context, Some(link)) => tree.__cut(cut, context, link),
            (Self::Forecast { is_sure, answer }, Some(context), _) => *answer = tree.__forecast(is_sure, context),
            (Self::Forecast { .. }, None, _) => {}
            (Self::Transfer(archive), context, _) => tree.__transfer(context, archive),
        }
    }
}
