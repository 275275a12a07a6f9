//! The bytes of one node in format 2: a byte of flags, its kind, and entries that each begin with a tag.

use super::life::Life;
use super::looks::Looks;
use super::name::shortened;
use super::sink::Sink;

/// Above the three bits of the node's life.
pub(super) mod flag {
    /// Its parent remembers it as done. Every node beneath it then has a record.
    pub const IS_PASSED: u8 = 1 << 3;
    pub const OWES_END: u8 = 1 << 4;
    /// A node at or beneath it needs the context in order to be restored whole.
    pub const WANTS_CONTEXT: u8 = 1 << 5;
    pub const OWES_START: u8 = 1 << 6;
    /// Its action is only there to be halted, and is then made again.
    pub const IS_OUTDATED: u8 = 1 << 7;
}

pub(super) mod tag {
    /// A record ends with this, or else with its `CHILDREN`.
    pub const END: u8 = 0;
    pub const CHILDREN: u8 = 1;
    /// The first of six: the label, subject, arm, text, contents and settings.
    pub const HASH: u8 = 2;
    pub const NAME: u8 = 8;
    /// A value of the node's run.
    pub const VALUE: u8 = 9;
    /// A parameter or a key.
    pub const LASTING: u8 = 10;
    pub const UNSET: u8 = 11;
    /// How often a key was written.
    pub const WRITES: u8 = 12;
    pub const PROGRESS: u8 = 13;
    /// Progress of no bytes.
    pub const CARRIES_ON: u8 = 14;
    /// One of the node's own fields. The number of its bytes is added, and zeros at their end are left out.
    pub const FIELD: u8 = 16;
}

/// A restore needs stack for each level.
pub(super) const DEEPEST: u32 = 512;

pub(super) fn value_name(name: &str) -> &[u8] {
    shortened(name.as_bytes(), u8::MAX.into())
}

/// The flags are left to be filled in.
pub(super) fn put_head(sink: &mut dyn Sink, looks: Looks) {
    sink.put(&[0]);
    sink.put(&looks.kind.to_le_bytes());
    for (tag, hash) in (tag::HASH..).zip([looks.label, looks.subject, looks.arm, looks.text, looks.contents]) {
        put_hash(sink, tag, hash);
    }
}

pub(super) fn put_settings(sink: &mut dyn Sink, hash: u32) {
    put_hash(sink, tag::NAME - 1, hash);
}

fn put_hash(sink: &mut dyn Sink, tag: u8, hash: u32) {
    if hash != 0 {
        sink.put(&[tag]);
        sink.put(&hash.to_le_bytes());
    }
}

pub(super) fn put_named(sink: &mut dyn Sink, tag: u8, name: &[u8]) {
    sink.put(&[tag, name.len().try_into().unwrap_or(u8::MAX)]);
    sink.put(name);
}

#[derive(Clone, Copy)]
pub(super) struct Tagged<'a> {
    pub tag: u8,
    pub name: &'a [u8],
    pub bytes: &'a [u8],
}

/// It stops at the end of its bytes, or where they make no sense.
#[derive(Clone, Copy)]
pub(super) struct Entries<'a>(&'a [u8]);

impl<'a> Entries<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        let taken;
        (taken, self.0) = self.0.split_at_checked(length)?;
        Some(taken)
    }

    fn take_array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.first_chunk().copied()
    }
}

#[expect(clippy::copy_iterator, reason = "a record is `Copy`, and each reader goes through its own copy")]
impl<'a> Iterator for Entries<'a> {
    type Item = Tagged<'a>;

    fn next(&mut self) -> Option<Tagged<'a>> {
        let [tag] = self.take_array()?;
        let name_length =
            if matches!(tag, tag::NAME..=tag::WRITES) { u8::from_le_bytes(self.take_array()?) } else { 0 };
        let name = self.take(name_length.into())?;
        let length = match tag {
            tag::END | tag::NAME | tag::UNSET | tag::CARRIES_ON => 0,
            tag::CHILDREN | tag::VALUE | tag::LASTING | tag::WRITES | tag::PROGRESS => {
                u32::from_le_bytes(self.take_array()?).try_into().ok()?
            }
            tag::HASH..tag::NAME => size_of::<u32>(),
            _ => tag.checked_sub(tag::FIELD)?.into(),
        };
        Some(Tagged { tag, name, bytes: self.take(length)? })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    /// All of it, with its children.
    pub bytes: &'a [u8],
    pub life: Life,
    flags: u8,
    pub looks: Looks,
    pub settings: u32,
    /// Empty, unless the node owed an end or had something to remember.
    pub name: &'a [u8],
    pub entries: Entries<'a>,
    children: &'a [u8],
}

impl<'a> Record<'a> {
    /// The one that `bytes` begin with.
    pub fn first_of(bytes: &'a [u8]) -> Option<Self> {
        const LIVES: [Life; 6] =
            [Life::Idle, Life::Rerun, Life::Suspended, Life::SuspendedToSteps, Life::Running, Life::Starting];

        let mut rest = Entries(bytes);
        let ([flags], kind) = (rest.take_array()?, u16::from_le_bytes(rest.take_array()?));
        let (body, mut hashes, mut name) = (rest.0, [0; 6], &[][..]);
        let children = loop {
            let entry = rest.next()?;
            match entry.tag {
                tag::END | tag::CHILDREN => break entry.bytes,
                tag::HASH..tag::NAME => {
                    *hashes.get_mut(usize::from(entry.tag - tag::HASH))? =
                        u32::from_le_bytes(*entry.bytes.first_chunk()?);
                }
                tag::NAME => name = entry.name,
                _ => {}
            }
        };
        let [label, subject, arm, text, contents, settings] = hashes;
        let without_rest = |bytes: &'a [u8]| bytes.get(..bytes.len().checked_sub(rest.0.len())?);
        Some(Self {
            bytes: without_rest(bytes)?,
            life: *LIVES.get(usize::from(flags & 0b111))?,
            flags,
            looks: Looks { kind, label, subject, arm, text, contents },
            settings,
            name,
            entries: Entries(without_rest(body)?),
            children,
        })
    }

    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// All of the node's children, or none if nothing beneath it was live.
    pub fn children(&self) -> impl Iterator<Item = Self> + use<'a> {
        let mut rest = self.children;
        core::iter::from_fn(move || {
            let child = Self::first_of(rest)?;
            rest = rest.get(child.bytes.len()..)?;
            Some(child)
        })
    }

    /// Whether it has more than a head.
    pub fn has_body(&self) -> bool {
        self.life != Life::Idle || { self.entries }.any(|entry| entry.tag == tag::CHILDREN || entry.tag >= tag::NAME)
    }

    /// Whether `other` is this record, or one beneath it.
    pub fn holds(&self, other: &Record<'_>) -> bool {
        self.bytes.as_ptr_range().contains(&other.bytes.as_ptr())
    }

    /// Whether a record beneath it passes the test.
    pub fn has_beneath(&self, test: &dyn Fn(Looks) -> bool) -> bool {
        self.children().any(|child| test(child.looks) || child.has_beneath(test))
    }

    /// The deepest record along the part that was live.
    pub fn landmark(&self) -> Self {
        let live_child = |record: &Self| {
            let awaited = record.children().find(|child| child.life.is_awaited());
            awaited.or_else(|| record.children().find(|child| child.has_body() && !child.has(flag::IS_PASSED)))
        };
        core::iter::successors(Some(*self), live_child).last().unwrap_or(*self)
    }

    /// Whether every byte beneath it belongs to a record, within the limit of depth.
    pub fn is_well_formed(&self, depth: u32) -> bool {
        let mut unread = self.children.len();
        depth <= DEEPEST
            && self.children().all(|child| {
                unread = unread.wrapping_sub(child.bytes.len());
                child.is_well_formed(depth.wrapping_add(1))
            })
            && unread == 0
    }
}
