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
    /// The lines that have the title of a section above them, in order, and the height of each title.
    titled: Vec<usize>,
    title_height: f32,
    /// The empty room before the first line, and after the last.
    pub lead: f32,
}

impl Lines {
    pub const EMPTY: Self = Self {
        count: 0,
        gap: 0.0,
        usual: None,
        extra: Vec::new(),
        sums: Vec::new(),
        titled: Vec::new(),
        title_height: 0.0,
        lead: 0.0,
    };

    /// Forgets what was measured. With no height given, it keeps its guess.
    pub fn reset(&mut self, count: usize, gap: f32, height: Option<f32>) {
        *self = Self { count, gap, usual: height.or(self.usual), lead: self.lead, ..Self::EMPTY };
    }

    pub fn set_titles(&mut self, lines: Vec<usize>, height: f32) {
        self.titled = lines;
        self.title_height = height;
    }

    pub fn usual_height(&self) -> f32 {
        self.usual.unwrap_or(FIRST_GUESS)
    }

    /// Where a line starts, with its title if it has one.
    pub fn start(&self, line: usize) -> f64 {
        self.top(line) - self.titled.binary_search(&line).map_or(0.0, |_| f64::from(self.title_height))
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn height(&self, line: usize) -> f32 {
        self.usual_height() + self.extra.get(line).unwrap_or(&0.0)
    }

    pub fn top(&self, line: usize) -> f64 {
        let ends =
            std::iter::successors(Some(line.min(self.sums.len())), |&end| Some(end & end.wrapping_sub(1)));
        let extra: f64 = ends.take_while(|&end| end > 0).map(|end| self.sums[end - 1]).sum();
        let titles =
            self.titled.partition_point(|&titled| titled <= line) as f64 * f64::from(self.title_height);
        f64::from(self.lead)
            + line as f64 * (f64::from(self.usual_height()) + f64::from(self.gap))
            + extra
            + titles
    }

    pub fn total(&self) -> f64 {
        (self.top(self.count) - f64::from(self.gap) + f64::from(self.lead)).max(0.0)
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
