//! Looks for leaks. A short round that is played again and again must come back to what it used before, and `./dev soak` lets a
//! monkey play for long enough to show growth anywhere else.

use std::{collections::BTreeSet, hint::black_box, ops::Range};

use proscenium::{Game, Gpu, Key, Offscreen, PlayerId, testing::Monkey, wgpu, widgets::text};

use super::tour::{Tour, enter_level, finish_loading, start, walk};

const STRETCHES: usize = 20;
const STEPS_TO_AN_UPLOAD: usize = 25;
/// In a shorter run the caches are still filling.
const FEWEST_STEPS_TO_JUDGE: usize = 200_000;
/// After the first rounds the caches hold all that a round needs.
const WARM_UP_ROUNDS: usize = 3;
const JUDGED_ROUNDS: usize = 16;
/// The level is not quite the same in each round, which moves the heap's peak by about 1%.
const ROUND_TOLERANCE: f64 = 0.02;

/// The most that one stretch has used.
#[derive(Clone, Copy, Debug, Default)]
struct Peak {
    heap_bytes: i64,
    /// Only printed. It shows what is left when the atlases have started again.
    least_heap_bytes: i64,
    widgets: usize,
    gpu_objects: usize,
    atlas_bytes: u64,
}

struct Soak {
    tour: Tour,
    monkey: Monkey,
    instance: wgpu::Instance,
    gpu: Gpu,
    camera: Offscreen,
    screens: BTreeSet<String>,
    heap_bytes: i64,
}

/// Names the first measure that peaks higher in the second half than in the first, by more than a share of it.
fn check_growth(peaks: &[Peak], allowed_share: f64) -> Result<(), String> {
    type Measure = fn(&Peak) -> f64;
    let measures: [(&str, Measure); 4] = [
        ("widgets", |it| it.widgets as f64),
        ("GPU objects", |it| it.gpu_objects as f64),
        ("atlases", |it| it.atlas_bytes as f64),
        ("memory", |it| it.heap_bytes as f64),
    ];
    for (name, measure) in measures {
        let (first, second) = peaks.split_at(peaks.len() / 2);
        let [first, second] = [first, second].map(|half| half.iter().map(measure).fold(0.0, f64::max));
        if second > first * (1.0 + allowed_share) {
            return Err(format!("{name} grew from {first} to {second}"));
        }
    }
    Ok(())
}

impl Soak {
    fn new(seed: u64) -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let gpu = Gpu::new(&instance, None).unwrap();
        let (camera, monkey) = (Offscreen::new(&gpu).unwrap(), Monkey::new(seed));
        Self { tour: start(), monkey, instance, gpu, camera, screens: BTreeSet::new(), heap_bytes: 0 }
    }

    /// From the title through the settings and a level with its map, bag and pause menu, and back to the title.
    fn round(&mut self, also: impl Fn(&mut Tour)) -> Peak {
        let stages: [fn(&mut Tour); 6] = [
            |tour| {
                tour.click("Settings");
                walk(tour, [Key::KeyE; 2]);
            },
            |tour| {
                walk(tour, [Key::Escape]);
                tour.click("Continue");
                tour.frame();
                finish_loading(tour);
                walk(tour, [Key::Enter]);
            },
            |tour| walk(tour, [Key::KeyM]),
            |tour| walk(tour, [Key::Escape, Key::KeyI, Key::ArrowDown]),
            |tour| walk(tour, [Key::Escape; 2]),
            back_to_title,
        ];
        let mut peak = Peak::default();
        for stage in stages {
            self.count_heap(|soak| {
                stage(&mut soak.tour);
                also(&mut soak.tour);
                soak.upload(&mut peak);
            });
            peak.heap_bytes = peak.heap_bytes.max(self.heap_bytes);
        }
        peak
    }

    /// Plays rounds, with something more after each of their stages.
    fn check_rounds(mut self, also: impl Fn(&mut Tour)) -> Result<(), String> {
        self.count_heap(|soak| {
            enter_level(&mut soak.tour);
            walk(&mut soak.tour, [Key::Escape; 2]);
            back_to_title(&mut soak.tour);
        });
        let peaks: Vec<_> = (0..WARM_UP_ROUNDS + JUDGED_ROUNDS).map(|_| self.round(&also)).collect();
        assert!(self.screens.len() >= 6, "the rounds got nowhere");
        check_growth(&peaks[WARM_UP_ROUNDS..], ROUND_TOLERANCE)
    }

    fn stretch(&mut self, steps: Range<usize>) -> Peak {
        let mut peak = Peak { least_heap_bytes: i64::MAX, ..Peak::default() };
        // The heap is read often, since the glyphs' share of it falls each time an atlas starts again.
        for first in steps.step_by(STEPS_TO_AN_UPLOAD) {
            self.count_heap(|soak| {
                soak.play(first..first + STEPS_TO_AN_UPLOAD);
                soak.upload(&mut peak);
            });
            peak.heap_bytes = peak.heap_bytes.max(self.heap_bytes);
            peak.least_heap_bytes = peak.least_heap_bytes.min(self.heap_bytes);
        }
        self.count_heap(|soak| {
            let (game, ui) = soak.tour.parts();
            soak.camera.render_over(ui, |canvas| game.draw(canvas)).unwrap();
        });
        peak
    }

    fn count_heap(&mut self, work: impl FnOnce(&mut Self)) {
        self.heap_bytes += allocation_counter::measure(|| work(self)).bytes_current;
    }

    fn play(&mut self, steps: Range<usize>) {
        for index in steps {
            if let (step, Err(cause)) = self.monkey.step(&mut self.tour) {
                panic!("at step {index}, `{step}`: {cause}");
            }
            finish_loading(&mut self.tour);
        }
    }

    /// All of a frame but its pixels, for which a software GPU would take hours.
    fn upload(&mut self, peak: &mut Peak) {
        let Gpu { device, queue, .. } = &self.gpu;
        let mut encoder = device.create_command_encoder(&Default::default());
        self.camera.renderer_mut().prepare(device, queue, &mut encoder, &mut self.tour.ui);
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();

        let (inspection, hub) = (self.tour.ui.inspect(), self.instance.generate_report().unwrap().hub);
        let objects = [hub.buffers, hub.textures, hub.texture_views, hub.bind_groups, hub.render_pipelines];
        peak.gpu_objects = peak.gpu_objects.max(objects.iter().map(|it| it.num_allocated).sum());
        peak.atlas_bytes = peak.atlas_bytes.max(self.camera.stats().atlas_bytes);
        peak.widgets = peak.widgets.max(inspection.widgets);
        self.screens.extend(inspection.screens.into_iter().map(|it| it.name));
    }
}

fn back_to_title(tour: &mut Tour) {
    // A clock that ran on would bring new labels in each round, which the cache of labels rightly keeps.
    tour.game.world.time = 0.0;
    tour.click("Back to title");
    tour.wait(1.0);
}

#[test]
fn a_monkey_breaks_nothing_and_nothing_grows() {
    let number = |name, usual: usize| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let (steps, seed) = (number("SOAK_STEPS", 4000), number("SOAK_SEED", 1));
    let mut soak = Soak::new(seed as u64);
    let (length, mut peaks) = ((steps / STRETCHES).max(2000), Vec::new());
    for first in (0..steps).step_by(length) {
        peaks.push(soak.stretch(first..first + length));
        eprintln!("{:>9} steps: {:?}", first + length, peaks.last().unwrap());
    }
    eprintln!("Screens: {:?}", soak.screens);
    assert!(soak.screens.len() >= 4, "the monkey got nowhere");

    if steps >= FEWEST_STEPS_TO_JUDGE {
        check_growth(&peaks, 0.15).unwrap();
    }
}

#[test]
fn a_round_that_is_played_again_uses_nothing_more() {
    Soak::new(0).check_rounds(|_| {}).unwrap();
}

#[test]
fn the_rounds_find_a_small_leak() {
    // An optimised build would otherwise leave the allocation out.
    let leaks_bytes = Soak::new(0).check_rounds(|_| std::mem::forget(black_box(vec![0_u8; 8192])));
    assert!(leaks_bytes.unwrap_err().starts_with("memory grew"));
    let leaks_widgets =
        Soak::new(0).check_rounds(|tour| _ = tour.ui.player(PlayerId::ONE).add_to_viewport(0, text("")));
    assert!(leaks_widgets.unwrap_err().starts_with("widgets grew"));
}
