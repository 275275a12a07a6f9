/// A list that constants put together from nested parts, since they cannot join slices.
pub struct List<T: 'static> {
    count: usize,
    only: Option<&'static T>,
    parts: &'static [Self],
}

impl<T> List<T> {
    pub const NONE: Self = Self { count: 0, only: None, parts: &[] };

    #[must_use]
    pub const fn one(item: &'static T) -> Self {
        Self { count: 1, only: Some(item), parts: &[] }
    }

    #[must_use]
    pub const fn of_all(parts: &'static [Self]) -> Self {
        let (mut count, mut rest) = (0, parts);
        while let [part, later @ ..] = rest {
            (count, rest) = (count + part.count, later);
        }
        Self { count, only: None, parts }
    }

    #[must_use]
    pub const fn get(&self, mut number: usize) -> Option<&'static T> {
        let (mut only, mut parts) = (self.only, self.parts);
        while let [part, later @ ..] = parts {
            if number < part.count {
                (only, parts) = (part.only, part.parts);
            } else {
                (number, parts) = (number - part.count, later);
            }
        }
        only
    }
}
