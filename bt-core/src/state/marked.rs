use bt_macros::tick_path;

/// The children, or arms, that have an attribute: a bit for each.
pub(crate) struct Marked<const LOW: u128, const HIGH: u128>;

#[tick_path]
impl<const LOW: u128, const HIGH: u128> Marked<LOW, HIGH> {
    pub(crate) const COUNT: usize = (LOW.count_ones() + HIGH.count_ones()) as usize;
    pub(crate) const ANY: bool = Self::COUNT > 0;

    pub(crate) fn contains(index: usize) -> bool {
        Self::ANY && (if index < 128 { LOW } else { HIGH }) >> (index % 128) & 1 == 1
    }
}
