//! Where each line of a list lies, in `f64`, which is exact to a hair at a billion units.

/// The height of lines that have not been measured, until one has.
const FIRST_GUESS: f32 = 48.0;

#[derive(Debug)]
pub(super) struct Lines {
    count: usize,
    gap: f32,
    /// The height of each line that has none of its own.
    usual: Option<f32>,
    /// How much higher than usual each line is. It is empty while none is.
    extra: Vec<f32>,
    /// The heights as a Fenwick tree, for sums.
    sums: Vec<f64>,
}

impl Lines {
    pub const EMPTY: Self = Self { count: 0, gap: 0.0, usual: None, extra: Vec::new(), sums: Vec::new() };

    /// Forgets what was measured. With no height given, it keeps its guess.
    pub fn reset(&mut self, count: usize, gap: f32, height: Option<f32>) {
        *self = Self { count, gap, usual: height.or(self.usual), ..Self::EMPTY };
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn height(&self, line: usize) -> f32 {
        self.usual.unwrap_or(FIRST_GUESS) + self.extra.get(line).unwrap_or(&0.0)
    }

    pub fn top(&self, line: usize) -> f64 {
        let ends =
            std::iter::successors(Some(line.min(self.sums.len())), |&end| Some(end & end.wrapping_sub(1)));
        let extra: f64 = ends.take_while(|&end| end > 0).map(|end| self.sums[end - 1]).sum();
        line as f64 * (f64::from(self.usual.unwrap_or(FIRST_GUESS)) + f64::from(self.gap)) + extra
    }

    pub fn total(&self) -> f64 {
        (self.top(self.count) - f64::from(self.gap)).max(0.0)
    }

    /// The last line that starts at or before `y`, or else the first.
    pub fn at(&self, y: f64) -> usize {
        let (mut low, mut high) = (0, self.count);
        while high - low > 1 {
            let middle = low + (high - low) / 2;
            if self.top(middle) <= y { low = middle } else { high = middle }
        }
        low
    }

    /// Says whether that is news.
    pub fn measure(&mut self, line: usize, height: f32) -> bool {
        let height = height.max(1.0);
        let is_first = self.usual.is_none();
        let extra = height - *self.usual.get_or_insert(height);
        if line >= self.count || (height - self.height(line)).abs() < 1e-3 {
            return is_first;
        }
        self.extra.resize(self.count, 0.0);
        self.sums.resize(self.count, 0.0);
        let change = f64::from(extra) - f64::from(std::mem::replace(&mut self.extra[line], extra));
        let ends = std::iter::successors(Some(line + 1), |&end| Some(end + (end & end.wrapping_neg())));
        for end in ends.take_while(|&end| end <= self.count) {
            self.sums[end - 1] += change;
        }
        true
    }
}
