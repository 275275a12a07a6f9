//! Text in constants, for the errors that they give.

/// Text that is put together in a constant. What does not fit is left out.
pub struct Message {
    bytes: [u8; 2048],
    length: usize,
}

impl Message {
    #[must_use]
    pub const fn of(mut parts: &[&str]) -> Self {
        let mut message = Self { bytes: [0; 2048], length: 0 };
        while let [part, rest @ ..] = parts {
            message.push(part);
            parts = rest;
        }
        message
    }

    pub(crate) const fn push(&mut self, part: &str) {
        let free = self.bytes.split_at_mut(self.length).1;
        if let Some((room, _)) = free.split_at_mut_checked(part.len()) {
            room.copy_from_slice(part.as_bytes());
            self.length += part.len();
        }
    }

    pub(crate) const fn push_number(&mut self, number: u32) {
        if number >= 10 {
            self.push_number(number / 10);
        }
        self.push("0123456789".split_at(number as usize % 10).1.split_at(1).0);
    }

    #[must_use]
    pub const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => text,
            Err(_) => "",
        }
    }
}

pub const fn are_equal(left: &str, right: &str) -> bool {
    let (mut left, mut right) = (left.as_bytes(), right.as_bytes());
    while let ([first, left_rest @ ..], [other, right_rest @ ..]) = (left, right)
        && *first == *other
    {
        (left, right) = (left_rest, right_rest);
    }
    left.is_empty() && right.is_empty()
}
