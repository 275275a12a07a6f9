//! The user's values, in CBOR. It names each field and variant, so a value outlasts changes to its type.

use core::convert::Infallible;

use minicbor_serde::{Deserializer, Serializer};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::census::Census;
use super::sink::Sink;

struct IntoSink<'a>(&'a mut dyn Sink);

impl minicbor::encode::Write for IntoSink<'_> {
    type Error = Infallible;

    fn write_all(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        self.0.put(bytes);
        Ok(())
    }
}

/// Says whether it could.
pub fn put(value: &(impl Serialize + ?Sized), sink: &mut dyn Sink) -> bool {
    // The decoder takes only an empty array for `()`, and that would make a list of JSON's `null`.
    Census::of(value).is_some_and(|Census { has_nested_null, has_unit, has_null, .. }| {
        let mut serializer = Serializer::new(IntoSink(sink));
        !(has_nested_null || (has_unit && has_null))
            && value.serialize(serializer.serialize_unit_as_null(has_null)).is_ok()
    })
}

/// Whether the bytes that were written for a value give it back. An untagged enum, for one, may come back as another variant.
pub fn gives_back<T: Serialize + DeserializeOwned>(bytes: &[u8], value: &T) -> bool {
    take::<T>(bytes).is_some_and(|(copy, rest)| rest.is_empty() && Census::of(&copy) == Census::of(value))
}

/// The value that `bytes` begin with, and the rest.
pub fn take<T: DeserializeOwned>(bytes: &[u8]) -> Option<(T, &[u8])> {
    let mut deserializer = Deserializer::new(bytes);
    let value = T::deserialize(&mut deserializer).ok()?;
    Some((value, bytes.get(deserializer.decoder().position()..)?))
}
