//! Guards choose by utility and by chance, and the game is saved and loaded in mid-chase, also into its next release.
//!
//! Start with `brain.rs`, which holds the tree.

mod brain;
mod level;
mod update;

use std::error::Error;

use bt_core::{Restored, Tree};

use crate::brain::{Brain, View};
use crate::level::{Guard, Level};

const FRAMES: u32 = 120;

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Game<B> {
    level: Level,
    guards: Vec<Guard>,
    brains: Vec<B>,
}

impl Game<Brain> {
    fn new(seed: u64) -> Self {
        let guards =
            [("Ada", 2), ("Bo", 57)].map(|(name, position)| Guard { name: name.into(), position, fatigue: 0.0 });
        Self::of(Level::new(seed), guards.into(), Brain::new)
    }
}

impl<B: for<'a> Tree<View<'a>>> Game<B> {
    fn of(level: Level, guards: Vec<Guard>, brain: fn() -> B) -> Self {
        Self { level, brains: guards.iter().map(|_| brain()).collect(), guards }
    }

    fn play_until(&mut self, frame: u32) {
        while self.level.frame < frame {
            self.level.advance(&self.guards);
            for (me, brain) in self.guards.iter_mut().zip(&mut self.brains) {
                brain.tick(&mut View { me, level: &mut self.level });
            }
        }
    }

    fn save(&mut self) -> Outcome<String> {
        let mut snapshots = Vec::new();
        for (me, brain) in self.guards.iter_mut().zip(&mut self.brains) {
            snapshots.push(brain.snapshot(&mut View { me, level: &mut self.level })?);
        }
        Ok(serde_json::to_string(&(&self.level, &self.guards, snapshots))?)
    }

    fn load(saved: &str, brain: fn() -> B) -> Outcome<Self> {
        let (level, guards, snapshots): (Level, Vec<Guard>, Vec<Vec<u8>>) = serde_json::from_str(saved)?;
        let mut game = Self::of(level, guards, brain);
        for ((me, brain), bytes) in game.guards.iter_mut().zip(&mut game.brains).zip(snapshots) {
            brain.restore(&bytes, &mut View { me, level: &mut game.level }, Restored::CarryOn)?;
        }
        Ok(game)
    }
}

fn main() -> Outcome<()> {
    let mut game = Game::new(1);
    game.play_until(20);
    game.level.log.push("        The game is saved, and loaded.".into());
    let saved = game.save()?;
    let mut loaded = Game::load(&saved, Brain::new)?;
    loaded.play_until(FRAMES);
    println!("{}", loaded.level.log.join("\n"));

    game.play_until(FRAMES);
    println!("It ends as the game that was never loaded: {}", game.save()? == loaded.save()?);

    let mut updated = Game::load(&saved, update::Brain::new)?;
    updated.level.log.clear();
    updated.play_until(FRAMES);
    println!("\nThe next release loads the same save:\n{}", updated.level.log.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use bt_core::describe::Describe;

    use super::*;

    #[test]
    fn a_game_that_is_loaded_at_any_frame_goes_on_as_one_that_was_never_saved() {
        let mut stories = String::new();
        for seed in 0..20 {
            let (mut never_saved, mut game) = (Game::new(seed), Game::new(seed));
            never_saved.play_until(FRAMES);
            let end = never_saved.save().unwrap();
            for frame in 0..FRAMES {
                game.play_until(frame);
                let mut loaded = Game::load(&game.save().unwrap(), Brain::new).unwrap();
                loaded.play_until(FRAMES);
                assert_eq!(loaded.save().unwrap(), end, "seed {seed}, frame {frame}");
            }
            stories += &end;
        }
        for deed in ["chases", "catches", "out of breath", "rests", "strolls", "looks around"] {
            assert!(stories.contains(deed), "no guard {deed}");
        }
    }

    #[test]
    fn the_next_release_loads_any_frame_with_each_guard_doing_the_same() {
        fn doings(game: &Game<impl Describe>) -> Vec<&str> {
            game.brains.iter().flat_map(Describe::running).map(|node| node.name()).collect()
        }

        for seed in 0..20 {
            let mut game = Game::new(seed);
            for frame in 0..FRAMES {
                game.play_until(frame);
                let updated = Game::load(&game.save().unwrap(), update::Brain::new).unwrap();
                assert_eq!(doings(&updated), doings(&game), "seed {seed}, frame {frame}");
            }
        }
    }
}
