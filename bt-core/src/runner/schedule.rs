use core::time::Duration;

/// An operating system's timers are seldom better than this.
const TIMER_SLACK: Duration = Duration::from_millis(1);

/// When each tick is due. Times are counted from the first tick.
pub struct Schedule {
    period: Duration,
    due: Duration,
    /// The tick before ran into the time of the one that is due.
    ran_over: bool,
}

impl Schedule {
    pub fn new(period: Duration) -> Self {
        Self { period, due: Duration::ZERO, ran_over: false }
    }

    /// Moves on to the next tick, as one ends. Returns how long to sleep.
    pub fn advance(&mut self, now: Duration) -> Duration {
        self.due = self.due.saturating_add(self.period);
        self.ran_over = now > self.due;
        self.due.saturating_sub(now)
    }

    /// Says by how much the tick that begins now is late. It then stands for the nearest time on the grid.
    pub fn wake(&mut self, now: Duration) -> Option<Duration> {
        let (late, half) = (now.saturating_sub(self.due), self.period / 2);
        if self.period.is_zero() || !(self.ran_over || late > half.max(TIMER_SLACK).min(self.period)) {
            return None;
        }
        let beyond = late.saturating_add(half);
        let into_period = u64::try_from(beyond.as_nanos() % self.period.as_nanos()).unwrap_or(u64::MAX);
        self.due = self.due.saturating_add(beyond.saturating_sub(Duration::from_nanos(into_period)));
        Some(late)
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    /// For ticks that take these times, each followed by a sleep that is too long by the second number:
    /// when the next begins, and its overrun. All are microseconds.
    fn run(period: u64, ticks: &[(u64, u64)]) -> Vec<(u128, Option<u128>)> {
        let (mut schedule, mut now) = (Schedule::new(Duration::from_micros(period)), Duration::ZERO);
        let next = |&(work, oversleep)| {
            now += Duration::from_micros(work);
            now += schedule.advance(now) + Duration::from_micros(oversleep);
            (now.as_micros(), schedule.wake(now).map(|late| late.as_micros()))
        };
        ticks.iter().map(next).collect()
    }

    #[test]
    fn uneven_ticks_and_short_oversleeps_do_not_move_the_grid() {
        assert_eq!(
            run(10_000, &[(3000, 0), (10_000, 5000), (10, 60), (0, 0)]),
            [(10_000, None), (25_000, None), (30_060, None), (40_000, None)]
        );
    }

    #[test]
    fn a_slow_tick_skips_what_was_missed_and_returns_to_the_grid() {
        assert_eq!(run(10_000, &[(33_000, 0), (10, 0)]), [(33_000, Some(23_000)), (40_000, None)]);
        assert_eq!(run(10_000, &[(10_001, 0), (10, 0)]), [(10_001, Some(1)), (20_000, None)]);
    }

    #[test]
    fn the_tick_after_an_oversleep_reports_it() {
        assert_eq!(run(10_000, &[(44, 32_000), (44, 0)]), [(42_000, Some(32_000)), (50_000, None)]);
        assert_eq!(run(10_000, &[(44, 5001), (44, 0)]), [(15_001, Some(5001)), (30_000, None)]);
    }

    #[test]
    fn no_burst_follows_a_late_tick() {
        assert_eq!(run(10_000, &[(39_990, 0), (0, 0)]), [(39_990, Some(29_990)), (50_000, None)]);
        assert_eq!(run(10_000, &[(0, 29_990), (0, 0)]), [(39_990, Some(29_990)), (50_000, None)]);
    }

    #[test]
    fn a_timers_usual_slack_costs_a_short_period_no_ticks() {
        assert_eq!(run(100, &[(5, 60), (5, 60), (5, 101)]), [(160, None), (260, None), (401, Some(101))]);
    }

    #[test]
    fn extreme_periods_never_overrun() {
        assert_eq!(run(0, &[(5, 5)]), [(10, None)]);
        let mut schedule = Schedule::new(Duration::MAX);
        assert_eq!([schedule.advance(Duration::ZERO), schedule.advance(Duration::ZERO)], [Duration::MAX; 2]);
        assert_eq!(schedule.wake(Duration::from_secs(1)), None);
    }
}
