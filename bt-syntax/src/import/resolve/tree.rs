use super::keys::Key;
use super::site::Site;

pub struct Tree {
    /// In reading order.
    pub sites: Vec<Site>,
    pub root: Branch,
    /// The declared ones come first.
    pub keys: Vec<Key>,
}

pub struct Branch {
    pub site: usize,
    pub children: Vec<Branch>,
}

impl Branch {
    /// This node and all beneath it.
    pub fn size(&self) -> usize {
        self.children.last().map_or(1, |last| last.site - self.site + last.size())
    }

    /// Each branch in reading order, with its parent and its position there.
    pub fn visit(&self, parent: Option<(&Self, usize)>, visit: &mut impl FnMut(&Self, Option<(&Self, usize)>)) {
        visit(self, parent);
        for (position, child) in self.children.iter().enumerate() {
            child.visit(Some((self, position)), visit);
        }
    }
}
