//! Places in the XML, and mistakes that point at them.

use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;
use std::rc::Rc;

use super::limits::MAX_MISTAKES;
use crate::errors::shortened;

pub struct Source {
    /// As messages and nodes give it.
    pub name: String,
    pub path: PathBuf,
    pub text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(name: String, path: PathBuf, text: String) -> Rc<Self> {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Rc::new(Self { name, path, text, line_starts })
    }
}

#[derive(Clone)]
pub struct Place {
    pub source: Rc<Source>,
    pub offset: usize,
}

impl Place {
    pub fn line(&self) -> u32 {
        self.source.line_starts.partition_point(|&start| start <= self.offset).try_into().unwrap_or(u32::MAX)
    }

    /// The line's text, or of a long one the part from here on.
    pub fn excerpt(&self) -> String {
        const LONGEST: usize = 160;
        let start = self.source.line_starts[self.line() as usize - 1];
        let is_far = self.offset - start > LONGEST - 40;
        let rest = self.source.text.get(if is_far { self.offset } else { start }..).unwrap_or_default();
        let line: String = rest.chars().take_while(|&character| character != '\n').take(LONGEST + 1).collect();
        format!("{}{}", if is_far { "…" } else { "" }, shortened(line.trim(), LONGEST))
    }

    /// What stands between a mistake's fault and its help.
    pub fn quotation(&self) -> String {
        format!("\n{:>4} | {}\nhelp: ", self.line(), self.excerpt())
    }

    pub fn mistake(&self, fault: impl fmt::Display, help: impl fmt::Display) -> Mistake {
        Mistake { place: Some(self.clone()), fault: fault.to_string(), help: help.to_string() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.source.name, self.line())
    }
}

#[derive(Clone)]
pub struct Mistake {
    pub place: Option<Place>,
    pub fault: String,
    pub help: String,
}

impl Mistake {
    pub fn nowhere(fault: impl fmt::Display, help: impl fmt::Display) -> Self {
        Self { place: None, fault: fault.to_string(), help: help.to_string() }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (fault, help) = (shortened(&self.fault, 600), shortened(&self.help, 600));
        match &self.place {
            Some(place) => write!(formatter, "{place}: {fault}{}{help}", place.quotation()),
            None => write!(formatter, "{fault}\nhelp: {help}"),
        }
    }
}

/// Each only once, though its subtree be called many times.
#[derive(Default)]
pub struct Mistakes {
    list: Vec<Mistake>,
    seen: HashSet<String>,
}

impl Mistakes {
    pub fn add(&mut self, mistake: Mistake) {
        if !self.is_full() && self.seen.insert(mistake.to_string()) {
            self.list.push(mistake);
        }
    }

    pub fn keep<T>(&mut self, result: Result<T, Mistake>) -> Option<T> {
        result.map_err(|mistake| self.add(mistake)).ok()
    }

    pub fn is_full(&self) -> bool {
        self.list.len() >= MAX_MISTAKES
    }

    pub fn all(&self) -> &[Mistake] {
        &self.list
    }
}
