//! Records a run and writes it as one HTML file that needs no network. Needs the feature `replay`.
//!
//! ```
//! use bt_core::{prelude::*, replay::Recorder};
//!
//! let mut tree = tree! { context = u32; retry(forever) { condition(|metres| *metres > 2) } };
//! let mut recorder = Recorder::new(&tree).title("Approach");
//! for mut metres in 0..4 {
//!     tree.tick_observed(&mut metres, &mut recorder);
//!     recorder.note(format_args!("{metres} m from the dock"));
//! }
//!
//! let mut page = Vec::new(); // or a `File`
//! recorder.write_html(&mut page)?;
//! assert!(String::from_utf8_lossy(&page).contains("3 m from the dock"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod history;
mod html;
mod note;
mod recorder;

pub use recorder::Recorder;
