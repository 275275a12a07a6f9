//! Every fact about a keyword but its logic, which is in `bt_core::nodes::<name>`.

mod columns;
mod limits;
mod params;
mod standing;
mod table;

pub use columns::{Arity, Blame, Element, End, Format, Keyword, Mark, Place, Port, Role, Rule, State};
pub use limits::{MAX_DEPTH, MAX_WIDTH, RETRIES_PER_TICK, WIDEST_TUPLE, tuple_widths};
pub use params::{Kind, Literal, Output, Param, SCORE, STRAY, Signature, Style, WEIGHT};
pub use standing::{LOST_PLACE_HELP, Standing};
pub use table::{KEYWORDS, STAND_IN, XML_ONLY, find, for_users};
