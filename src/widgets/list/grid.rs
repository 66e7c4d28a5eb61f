//! Which line of a list each slot is in.

/// Slots that fill lines one after another. Each section starts a new run.
#[derive(Clone, Copy, Debug)]
struct Run {
    first_slot: usize,
    first_line: usize,
}

#[derive(Debug)]
pub(super) struct Grid {
    slots: usize,
    columns: usize,
    /// The first starts at slot 0.
    runs: Vec<Run>,
}

impl Grid {
    /// `breaks` are the slots that must start a line, in order.
    pub fn new(slots: usize, columns: usize, breaks: impl IntoIterator<Item = usize>) -> Self {
        let mut grid = Self { slots, columns, runs: vec![Run { first_slot: 0, first_line: 0 }] };
        for first_slot in breaks.into_iter().filter(|&slot| slot > 0) {
            grid.runs.push(Run { first_slot, first_line: grid.line_of(first_slot - 1) + 1 });
        }
        grid
    }

    pub fn slots(&self) -> usize {
        self.slots
    }

    pub fn lines(&self) -> usize {
        self.slots.checked_sub(1).map_or(0, |last| self.line_of(last) + 1)
    }

    pub fn line_of(&self, slot: usize) -> usize {
        let run = self.run_of(slot);
        run.first_line + (slot - run.first_slot) / self.columns
    }

    pub fn column_of(&self, slot: usize) -> usize {
        (slot - self.run_of(slot).first_slot) % self.columns
    }

    /// The slot that a line starts with. Past the last line, that is the number of slots.
    pub fn first_slot(&self, line: usize) -> usize {
        let run = self.runs[self.runs.partition_point(|run| run.first_line <= line) - 1];
        (run.first_slot + (line - run.first_line) * self.columns).min(self.slots)
    }

    /// The slot that lies nearest to this one's column so many lines on, if there is such a line.
    pub fn step(&self, slot: usize, lines: isize) -> Option<usize> {
        let line = self.line_of(slot).checked_add_signed(lines).filter(|&line| line < self.lines())?;
        Some((self.first_slot(line) + self.column_of(slot)).min(self.first_slot(line + 1) - 1))
    }

    fn run_of(&self, slot: usize) -> Run {
        self.runs[self.runs.partition_point(|run| run.first_slot <= slot) - 1]
    }
}
