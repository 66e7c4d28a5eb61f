//! Plays the game by keys, mouse and pads, and compares its world-space UI with what the GPU draws.

use proscenium::{
    Canvas, Chord, Game, Marker, Missing, Offscreen,
    glam::Vec3,
    prelude::*,
    testing::{Audit, Playable, with_gpu},
};

use super::{
    hero::Perks,
    languages::LANGUAGES,
    options::{gains, look_factor},
    profile::Profile,
    ruins::TRAVEL_POINTS,
    saves::SaveSlot,
    screens::{EMBEDDED, Screens},
    tour::{
        Tour, choose_language, enter_level, finish_loading, go_to_terminal, start, start_with, visit, walk,
    },
    world::FULL_HEALTH,
};

fn new_game() -> Tour {
    let mut tour = start();
    enter_level(&mut tour);
    walk(&mut tour, [Key::Escape]);
    tour
}

fn press(tour: &mut Tour, input: impl Into<Chord>) {
    tour.press(input);
    tour.wait(0.05);
}

fn wounded(tour: &Tour) -> Vec<&str> {
    tour.game
        .world
        .enemies
        .iter()
        .filter(|enemy| enemy.health < FULL_HEALTH)
        .map(|enemy| enemy.name)
        .collect()
}

#[test]
fn a_marker_lies_where_the_gpu_draws_its_point() {
    for (is_map, look) in [(false, Vec2::new(0.0, 0.2)), (false, Vec2::new(0.5, 0.6)), (true, Vec2::ZERO)] {
        let mut tour = new_game();
        if is_map {
            press(&mut tour, Key::KeyM);
        }
        // One shard, at the moment when it does not bob, with nothing to hide it.
        let (world, shard) = (&mut tour.game.world, Vec3::new(3.0, 1.1, -4.0));
        (world.shards, world.stones, world.enemies, world.heroes[0].look) =
            (vec![shard], vec![], vec![], look);
        world.time = -shard.x / 2.0;
        let marker = tour.ui.add_marker(PlayerId::ONE, Marker::new(shard, column().size(0.0, 0.0)));
        tour.run_frame(Default::default());
        let placed = tour.ui.get(marker).unwrap().pixel_rect().center();
        // The edge of a hero's pack can pass for gold.
        tour.game.world.heroes.clear();

        let picture = with_gpu(|gpu| {
            let draw = |canvas: &mut Canvas| tour.game.draw(canvas);
            let picture = Offscreen::new(gpu).unwrap().render_over(&mut Ui::new(), draw).unwrap();
            drop(tour);
            picture
        });
        let pixels = (0..1280).flat_map(|x| (0..720).map(move |y| (x, y)));
        let gold: Vec<_> = pixels
            .filter(|&(x, y)| {
                picture
                    .pixel(x, y)
                    .is_some_and(|[red, green, blue, _]| red > 150 && green > 110 && blue < 100)
            })
            .map(|(x, y)| Vec2::new(x as f32, y as f32) + 0.5)
            .collect();
        let drawn = gold.iter().sum::<Vec2>() / gold.len() as f32;
        assert!(
            gold.len() > 30 && drawn.distance(placed) < 1.0,
            "{} pixels at {drawn}, not {placed}",
            gold.len()
        );
    }
}

#[test]
fn enemies_are_picked_by_keys_pad_and_mouse() {
    let mut tour = new_game();
    press(&mut tour, Key::KeyF);
    press(&mut tour, Key::Enter);
    assert_eq!(wounded(&tour), ["warden"]);
    let warden = tour.ui.player(PlayerId::ONE).cursor_position().unwrap();

    press(&mut tour, PadButton::DPadRight);
    press(&mut tour, PadButton::South);
    assert_eq!(wounded(&tour), ["warden", "sentry"]);

    let health = tour.game.world.enemies[0].health;
    assert!(tour.click_at(warden).consumed);
    tour.wait(0.05);
    assert!(tour.game.world.enemies[0].health < health);
}

#[test]
fn a_wall_hides_a_damage_number_and_a_health_bar() {
    let mut tour = new_game();
    press(&mut tour, Key::KeyF);
    press(&mut tour, Key::Enter);
    let damage = (FULL_HEALTH - tour.game.world.enemies[0].health).to_string();
    for (x, shows) in [(2.0, true), (-10.0, false)] {
        tour.game.world.heroes[0].position = Vec3::new(x, 0.0, -5.0);
        tour.wait(0.05);
        let labels = tour.labels();
        assert_eq!([labels.contains(&&*damage), labels.contains(&"Warden")], [shows; 2], "{labels:?}");
    }
}

#[test]
fn the_map_takes_the_player_to_a_travel_point() {
    let mut tour = new_game();
    press(&mut tour, Key::KeyM);
    assert!(tour.labels().contains(&"East steps"));
    press(&mut tour, Key::ArrowRight);
    press(&mut tour, Key::Enter);
    assert_eq!(tour.game.world.heroes[0].position, TRAVEL_POINTS[2].1);
    assert!(!tour.labels().contains(&"East steps"));
}

/// Walks at the gate from the south, and returns whether that reaches the shard behind it.
fn walks_through_the_gate(tour: &mut Tour) -> bool {
    tour.game.world.heroes[0].position = Vec3::new(0.0, 0.0, -17.0);
    tour.hold(Key::KeyW);
    tour.wait(3.0);
    tour.release(Key::KeyW);
    tour.game.world.collected() == 1
}

#[test]
fn the_terminal_opens_the_gate_by_pad() {
    use PadButton::{DPadDown, DPadRight, South, West};
    let mut tour = new_game();
    assert!(!walks_through_the_gate(&mut tour));
    go_to_terminal(&mut tour);
    assert!(tour.labels().contains(&"Use"));
    walk(&mut tour, [West, DPadRight, DPadRight, DPadRight, DPadRight, DPadDown, South]);
    assert!(walks_through_the_gate(&mut tour));
    assert!(restart_level(&tour).game.world.gate.is_open);
}

#[test]
fn the_terminal_opens_the_gate_by_mouse() {
    let mut tour = new_game();
    go_to_terminal(&mut tour);
    walk(&mut tour, [proscenium::MouseButton::Middle]);
    tour.wait(0.5);
    tour.click("Open the gate");
    assert!(!tour.game.world.gate.is_open);
    let winch = tour.widget("Winch").pixel_rect();
    tour.click_at((winch.max.x - 8.0, winch.center().y));
    tour.frame();
    tour.click("Open the gate");
    tour.frame();
    assert!(walks_through_the_gate(&mut tour));
}

#[test]
fn the_settings_change_the_game() {
    use PadButton::{DPadDown, DPadLeft, DPadRight, East, RightShoulder, South};
    let mut tour = start();
    tour.wait(0.5);
    tour.click("Settings");
    tour.wait(0.5);
    let before = tour.game.shots[0].viewpoint.view_projection.row(1).truncate().length();
    for button in [
        DPadDown,
        DPadRight,
        DPadDown,
        DPadDown,
        DPadLeft,
        RightShoulder,
        DPadLeft,
        RightShoulder,
        DPadDown,
        South,
    ] {
        press(&mut tour, button);
    }
    assert!(tour.game.shots[0].viewpoint.view_projection.row(1).truncate().length() < before);
    let options = &tour.game.options;
    assert_eq!((tour.ui.ui_scale(), gains(options).effects, look_factor(options).y), (0.9, 0.75, -1.0));

    tour.wait(0.3);
    walk(&mut tour, [Key::ArrowDown; 4]);
    tour.click("Forward PrimaryKey");
    press(&mut tour, Key::KeyT);
    press(&mut tour, PadButton::West);
    press(&mut tour, East);
    walk(&mut tour, [Key::ArrowUp]);
    enter_level(&mut tour);
    press(&mut tour, East);
    tour.wait(0.5);
    tour.hold(Key::KeyT);
    tour.wait(0.3);
    assert!(tour.game.world.heroes[0].position.z < -1.0);
}

fn perks(tour: &Tour) -> Perks {
    tour.game.world.heroes[0].perks
}

#[test]
fn only_a_weapon_can_be_dragged_to_the_hand() {
    let mut tour = new_game();
    walk(&mut tour, [Key::KeyI]);
    for (item, is_armed) in [("Key", false), ("Potion", false), ("Sword", true)] {
        tour.drag(item, "Pack.Hand.Socket");
        tour.wait(0.1);
        assert_eq!((perks(&tour).damage > 0, perks(&tour).endurance), (is_armed, 0), "{item}");
    }
    assert!(tour.labels().contains(&"Sword equipped"));
}

#[test]
fn a_pad_equips_compares_and_throws_away_among_hundreds_of_items() {
    use PadButton::{DPadDown, DPadRight, North, RightTrigger, Select, South};
    let mut tour = new_game();
    walk(&mut tour, [Select, South]);
    walk(&mut tour, [DPadRight; 6]);
    tour.wait(0.3);
    let labels = tour.labels();
    assert!(["Bomb", "Worn", "Sword", "▼ 5"].iter().all(|label| labels.contains(label)), "{labels:?}");

    walk(&mut tour, [RightTrigger; 6]);
    let count = |tour: &Tour| tour.widget("Pockets").downcast::<List<Data>>().unwrap().items().len();
    assert_eq!(count(&tour), 299);
    walk(&mut tour, [North, DPadDown, South]);
    assert!(count(&tour) == 298 && tour.labels().iter().any(|label| label.ends_with("thrown away")));
}

#[test]
fn the_right_button_opens_an_items_menu_and_does_not_leave_the_bag() {
    let mut tour = new_game();
    walk(&mut tour, [Key::KeyI]);
    tour.hover("Gem");
    walk(&mut tour, [proscenium::MouseButton::Right]);
    tour.click("Equip");
    tour.wait(0.1);
    assert!(perks(&tour).endurance > 0 && tour.labels().contains(&"Gem equipped"));
}

#[test]
fn skills_are_learnt_in_order_while_there_are_points_and_are_saved() {
    use PadButton::{DPadLeft, DPadRight, RightShoulder, Select, South};
    let mut tour = new_game();
    walk(&mut tour, [Select, RightShoulder, DPadLeft, South]);
    assert!(perks(&tour).damage == 0 && tour.labels().contains(&"Learn the skill before it first"));
    walk(&mut tour, [DPadRight, South, DPadLeft, South, DPadLeft, South]);
    assert!(tour.labels().contains(&"Find a shard for more points"));
    assert_eq!((perks(&tour).damage, perks(&tour).speed), (6, 0));
    tour.close_window();
    assert_eq!(perks(&restart_level(&tour)).damage, 6);
}

#[test]
fn the_feed_tells_of_a_shard_and_then_lets_that_go() {
    let mut tour = new_game();
    tour.game.world.heroes[0].position = tour.game.world.shards[0].with_y(0.0);
    let is_told = [1.0, 5.0].map(|seconds| {
        tour.wait(seconds);
        tour.labels().contains(&"Shard found: two skill points")
    });
    assert_eq!(is_told, [true, false]);
}

/// The greatest sample that a speaker would get in the next second.
fn loudness(tour: &Tour) -> f32 {
    let mut samples = vec![0.0; 2 * 48_000];
    tour.game.sound.mixer.fill(&mut samples, 2, 48_000.0);
    samples.into_iter().map(f32::abs).fold(0.0, f32::max)
}

#[test]
fn cues_and_music_are_heard_as_loud_as_the_sliders_say() {
    let mut tour = start();
    tour.wait(0.5);
    assert!(loudness(&tour) > 0.02, "the title has music");
    tour.click("Settings");
    walk(&mut tour, [Key::KeyE, Key::ArrowDown]);
    walk(&mut tour, [Key::ArrowLeft; 12]);
    loudness(&tour);
    assert_eq!(loudness(&tour), 0.0, "the music is turned down, and the last cue has ended");

    walk(&mut tour, [Key::ArrowDown]);
    let at_full = loudness(&tour);
    walk(&mut tour, [Key::ArrowLeft; 10]);
    loudness(&tour);
    walk(&mut tour, [Key::ArrowUp]);
    assert!(at_full > 0.05 && (loudness(&tour) / at_full - 0.5).abs() < 0.01);
}

#[test]
fn the_loading_thread_makes_the_levels_music() {
    let mut tour = start();
    walk(&mut tour, [Key::Enter]);
    tour.press(Key::Enter);
    tour.frame();
    assert!(tour.game.is_loading() && tour.ui.player(PlayerId::ONE).is_suspended());
    finish_loading(&mut tour);
    walk(&mut tour, [Key::Enter]);
    loudness(&tour);
    assert!((0..20).all(|_| loudness(&tour) > 0.05), "it plays on with no gap, and loops");
}

#[test]
fn of_two_slots_that_are_chosen_in_one_frame_the_first_is_played() {
    let mut tour = start();
    walk(&mut tour, [Key::Enter]);
    [Key::Enter, Key::ArrowRight, Key::Enter].into_iter().for_each(|key| _ = tour.press(key));
    tour.frame();
    finish_loading(&mut tour);
    walk(&mut tour, [Key::Enter]);
    assert_eq!(SaveSlot::last_played(&tour.game.profile), Some(SaveSlot(0)));
}

#[test]
fn the_tools_know_its_names_and_find_nothing_wrong() {
    let folder = super::screens::folder();
    let schema = folder.with_file_name("schema.json");
    if std::env::var_os("PROSCENIUM_UPDATE_SNAPSHOTS").is_some() {
        proscenium::write_text(&schema, &Screens::load().unwrap().schema()).unwrap();
    }
    assert_eq!(proscenium::read_text(&schema).unwrap(), Screens::load().unwrap().schema());
    let mut library = proscenium::Project::find(&folder).unwrap().library().unwrap();
    let files = EMBEDDED.iter().filter(|(path, _)| path.ends_with(".dui"));
    assert_eq!(files.flat_map(|(path, _)| library.check(path)).collect::<Vec<_>>(), []);
}

#[test]
fn the_dialogue_types_each_line_and_a_press_finishes_it() {
    let mut tour = start();
    enter_level(&mut tour);
    tour.wait(0.2);
    let words = |tour: &Tour| {
        let words = tour.try_widget("Words")?.downcast::<RichText>()?;
        Some((words.is_revealing(), words.children().filter(|it| it.is_shown()).count()))
    };
    let mut seen = vec![words(&tour)];
    for _ in 0..4 {
        press(&mut tour, PadButton::South);
        seen.push(words(&tour));
    }
    tour.wait(0.5);
    assert_eq!(seen[..4], [(true, 0), (false, 1), (true, 0), (false, 3)].map(Some));
    assert!(words(&tour).is_none() && tour.ui.player(PlayerId::ONE).gameplay_allowed());
}

#[test]
fn the_language_switches_live_with_focus_kept() {
    let mut tour = start();
    choose_language(&mut tour, 0);
    let picker = tour.ui.player(PlayerId::ONE).focused();
    for tab in ["Grafik", "画面", "العرض"] {
        press(&mut tour, PadButton::DPadRight);
        assert!(tour.labels().contains(&tab));
        assert_eq!(tour.ui.player(PlayerId::ONE).focused(), picker);
    }
}

#[test]
fn each_language_has_every_message_and_every_letter() {
    let keys = |fluent: &'static str| -> Vec<_> {
        fluent.lines().filter_map(|line| Some(line.split_once(" =")?.0)).collect()
    };
    let [english, others @ ..] = LANGUAGES.map(|(.., fluent)| keys(fluent));
    assert!(others.iter().all(|it| *it == others[0]) && english.iter().all(|key| others[0].contains(key)));

    let files = walkdir::WalkDir::new(super::screens::folder()).into_iter().flatten();
    let source: String = files.filter_map(|it| std::fs::read_to_string(it.path()).ok()).collect();
    let in_files: Vec<_> =
        source.split("@key(\"").skip(1).filter_map(|it| it.split(['"', '.']).next()).collect();
    assert!(in_files.len() > 30 && in_files.iter().all(|key| others[0].contains(key)));

    let mut player = start();
    player.open(Layer::MODAL, column().children(LANGUAGES.map(|(.., fluent)| text(fluent))));
    assert_eq!(player.drain::<Missing>(), []);
}

#[test]
fn every_screen_passes_the_audit_at_each_size_in_each_language() {
    let (audit, mut findings) =
        (Audit::new().sizes([(1280, 720), (1280, 800), (3440, 1440), (3840, 2160)]), String::new());
    let look = |tour: &mut Tour, name: &str| {
        // One audit of the settings turns all their pages, and the last stops only differ in language.
        if name < "21" && !["16", "17"].contains(&&name[..2]) {
            let report = audit.clone().languages(tour.ui.languages()).run(&mut tour.ui);
            findings.extend(report.findings().iter().map(|it| format!("{name}: {it}\n")));
        }
        Ok(())
    };
    visit(look).unwrap();
    assert!(findings.is_empty(), "{findings}");
}

#[test]
fn every_screen_passes_the_deck_profile_in_each_language() {
    let mut findings = String::new();
    let look = |tour: &mut Tour, name: &str| {
        if !["16", "17", "21"].contains(&&name[..2]) && (name < "21" || name.ends_with("name")) {
            let (game, ui) = tour.parts();
            let languages: Vec<_> = if name < "21" { ui.languages().collect() } else { vec![] };
            let audit = Audit::new().profile(proscenium::testing::Profile::Deck).languages(languages);
            let report = audit.run_over(ui, |canvas| game.draw(canvas));
            findings.extend(report.findings().iter().map(|it| format!("{name}: {it}\n")));
        }
        Ok(())
    };
    visit(look).unwrap();
    assert!(findings.is_empty(), "{findings}");
}

#[test]
fn the_title_can_be_read_in_high_contrast() {
    let mut tour = start();
    tour.wait(0.5);
    tour.click("Settings");
    walk(&mut tour, [Key::ArrowDown, Key::ArrowDown, Key::ArrowRight, Key::KeyX, Key::Escape]);
    assert_eq!(tour.ui.theme().palette().text, Color::WHITE);
    let (game, ui) = tour.parts();
    Audit::new()
        .profile(proscenium::testing::Profile::Deck)
        .run_over(ui, |canvas| game.draw(canvas))
        .assert_clean();
}

#[test]
fn a_name_that_is_typed_by_pad_speaks_in_the_subtitles() {
    use PadButton::{DPadDown, East, South, Start, West};
    let mut tour = start();
    choose_language(&mut tour, 0);
    tour.pad(0).connect(proscenium::PadFamily::SteamDeck);
    walk(&mut tour, [DPadDown, South, West, South, Start, West, East]);
    walk(&mut tour, [Key::ArrowUp]);
    enter_level(&mut tour);
    walk(&mut tour, [Key::Escape]);
    tour.hold(Key::KeyW);
    tour.wait(1.5);
    let labels = tour.labels();
    assert!(labels.iter().any(|it| it.contains("Wre1") && it.ends_with("That is one more.")), "{labels:?}");
}

#[test]
fn no_screen_reports_a_mistake() {
    let look = |tour: &mut Tour, _: &str| {
        tour.assert_no_diagnostics();
        Ok(())
    };
    visit(look).unwrap();
}

fn restart(tour: &Tour) -> Tour {
    start_with(Ok(Profile::open(tour.game.profile.path(""))))
}

fn restart_level(tour: &Tour) -> Tour {
    let mut again = restart(tour);
    walk(&mut again, [Key::Enter]);
    finish_loading(&mut again);
    walk(&mut again, [Key::Enter]);
    again
}

#[test]
fn a_shard_saves_the_game_and_continue_finds_it_by_pad() {
    let mut tour = new_game();
    walk(&mut tour, [Key::KeyF, Key::Enter, Key::Escape, Key::KeyI]);
    tour.drag("Bomb", "Pack.Hand.Socket");
    walk(&mut tour, [Key::Escape]);
    tour.hold(Key::KeyW);
    tour.wait(1.5);
    assert!(tour.labels().contains(&"Game saved"));

    let mut again = restart(&tour);
    assert_eq!(again.focused(), Some("Continue"));
    walk(&mut again, [PadButton::South]);
    finish_loading(&mut again);
    walk(&mut again, [PadButton::South]);
    let world = &again.game.world;
    assert!(world.collected() == 1 && perks(&again).damage > 0 && world.heroes[0].position.z < -5.0);
    assert_eq!(wounded(&again), ["warden"]);
    assert!(again.ui.player(PlayerId::ONE).gameplay_allowed());
}

#[test]
fn a_damaged_save_is_kept_until_it_is_erased_by_mouse() {
    let first = start();
    let file = first.game.profile.path("slot-2.json");
    std::fs::write(&file, "{ half a sa").unwrap();
    let mut tour = restart(&first);
    for label in ["Start game", "This save cannot be read", "Back", "Erase", "Keep it", "Erase"] {
        tour.wait(0.4);
        tour.click(label);
    }
    tour.wait(0.4);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "{ half a sa");
    walk(&mut tour, [Key::ArrowRight, Key::Enter]);
    assert!(!file.exists() && !tour.labels().contains(&"This save cannot be read"));
}

#[test]
fn settings_and_keys_outlast_the_game_and_a_broken_file_is_named() {
    let mut tour = start();
    choose_language(&mut tour, 1);
    tour.click("Steuerung");
    tour.wait(0.3);
    walk(&mut tour, [Key::ArrowDown; 10]);
    tour.click("Jump PrimaryKey");
    walk(&mut tour, [Key::KeyJ, Key::KeyX]);

    let mut again = restart(&tour);
    assert_eq!(again.focused(), Some("Spiel starten"));
    assert!(again.ui.player(PlayerId::ONE).bindings().actions(Key::KeyJ).eq([super::controls::JUMP]));

    std::fs::write(tour.game.profile.path("options.toml"), "[").unwrap();
    let mut again = restart(&tour);
    again.wait(0.3);
    assert!(
        again.labels().iter().any(|it| it.contains("options.toml")) && again.focused() == Some("Start game")
    );
    choose_language(&mut again, 1);
    assert!(tour.game.profile.path("options.toml.broken").exists());
}

#[test]
fn a_second_player_drops_in_plays_and_leaves() {
    let mut tour = new_game();
    let press_second = |tour: &mut Tour, button| {
        tour.pad(1).press(button);
        tour.wait(0.4);
    };
    press_second(&mut tour, PadButton::Start);
    assert!(tour.labels().contains(&"Player 2"));

    // The first player's bag stops neither the world nor the second.
    walk(&mut tour, [Key::KeyI]);
    tour.pad(1).tilt(proscenium::PadAxis::LeftY, 1.0);
    tour.wait(0.4);
    assert!(
        matches!(&tour.game.world.heroes[..], [one, two] if one.position.z == 0.0 && two.position.z < -1.0)
    );

    press_second(&mut tour, PadButton::Start);
    let paused_at = tour.game.world.time;
    walk(&mut tour, [Key::ArrowDown]);
    assert_eq!(tour.game.world.time, paused_at);
    assert_eq!(tour.focused_by(PlayerId::TWO), Some("Resume"));

    // With their pad gone, the keyboard works their menu.
    tour.pad(1).disconnect();
    walk(&mut tour, [Key::ArrowDown; 4]);
    walk(&mut tour, [Key::Enter]);
    assert_eq!((tour.ui.players().len(), tour.game.world.heroes.len()), (1, 1));
    assert!(!tour.labels().contains(&"Player 2"));
}

#[test]
fn gathering_every_shard_wins_and_playing_again_starts_afresh() {
    let mut tour = new_game();
    while let Some(&shard) = tour.game.world.shards.first() {
        tour.game.world.heroes[0].position = shard.with_y(0.0);
        tour.frame();
    }
    tour.wait(0.4);
    tour.click("Play again");
    tour.frame();
    finish_loading(&mut tour);
    walk(&mut tour, [Key::Enter]);
    assert!(tour.game.world.collected() == 0 && tour.labels().contains(&"The Keeper"));
}

#[test]
fn the_mouse_alone_reaches_the_bag_and_closing_the_window_saves_it() {
    let mut tour = new_game();
    walk(&mut tour, [proscenium::MouseButton::Right]);
    tour.click("Bag");
    tour.wait(0.5);
    tour.drag("Bomb", "Pack.Hand.Socket");
    tour.frame();
    tour.close_window();
    assert!(tour.has_exited());

    assert!(perks(&restart_level(&tour)).damage > 0);
}

#[test]
fn a_game_that_cannot_be_saved_is_not_left_unasked() {
    let mut tour = new_game();
    // No file can take the place of a folder.
    let slot = tour.game.profile.path("slot-1.json");
    std::fs::remove_file(&slot).and_then(|()| std::fs::create_dir(&slot)).unwrap();
    tour.close_window();
    walk(&mut tour, [Key::Escape, Key::Escape, Key::ArrowUp, Key::Enter, Key::ArrowRight, Key::Enter]);
    assert!(!tour.has_exited() && tour.labels().contains(&"The game could not be saved"));
    walk(&mut tour, [Key::ArrowRight, Key::Enter]);
    assert!(tour.has_exited());
}

#[test]
fn each_of_its_files_is_built_in() {
    let entries = walkdir::WalkDir::new(super::screens::folder()).into_iter().flatten();
    let is_used = |path: &std::path::Path| {
        ["dui", "png", "ttf"].iter().any(|kind| path.extension() == Some(kind.as_ref()))
    };
    assert_eq!(entries.filter(|entry| is_used(entry.path())).count(), EMBEDDED.len());
}
