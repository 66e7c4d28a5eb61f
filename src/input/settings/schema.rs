//! What the settings file and the bindings file hold. Each is laid over the values that are already there.

use std::{collections::BTreeMap, ops::RangeInclusive, path::Path, time::Duration};

use serde::{Deserialize, Serialize, de::IntoDeserializer};
use toml::Spanned;

use super::{
    CursorCurve, Settings,
    file::{self, Fault, Word, parsed, word},
    keys::Keys,
};
use crate::{
    error::Result,
    input::{Bindings, Input},
};

type Number = Option<Spanned<f64>>;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct BindingsFile {
    keys: Keys,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    legends: BTreeMap<Word, char>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SettingsFile {
    release_chord: Option<Word>,
    rebind_timeout: Number,
    repeat: RepeatTable,
    stick: StickTable,
    pointer: PointerTable,
    cursor: CursorTable,
    keys: Keys,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RepeatTable {
    delay: Number,
    interval: Number,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StickTable {
    on: Number,
    off: Number,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PointerTable {
    wheel_step: Number,
    drag_threshold: Number,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CursorTable {
    shown: Option<bool>,
    speed: Number,
    curve: Option<Word>,
}

/// Through its shortest digits, so that 0.35 is not written as 0.3499999940395355.
fn number(value: f32) -> Number {
    value.to_string().parse().ok().map(|value| Spanned::new(0..0, value))
}

fn within(number: &Number, range: RangeInclusive<f32>) -> Result<Option<f32>, Fault> {
    let Some(number) = number else { return Ok(None) };
    let value = Some(*number.get_ref() as f32).filter(|value| range.contains(value));
    let fault =
        || Fault(number.span(), format!("expected a number from {} to {}", range.start(), range.end()));
    value.ok_or_else(fault).map(Some)
}

fn seconds(number: &Number, range: RangeInclusive<f32>) -> Result<Option<Duration>, Fault> {
    Ok(within(number, range)?.map(|seconds| Duration::from_micros((f64::from(seconds) * 1e6).round() as u64)))
}

impl Bindings {
    /// Reads a file that [`save`](Self::save) wrote. Actions that it does not name keep their chords, so bind the
    /// game's own actions first. Those that the game no longer has are [kept](Self::unknown_actions). On an error nothing
    /// changes.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.read_toml(&file::read(path.as_ref())?).map_err(|error| error.in_file(path.as_ref()))
    }

    /// Writes a TOML file, all or nothing. A file that is there and cannot be loaded is first copied to `NAME.broken`. A
    /// read-only file is left as it is, with an error.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.write(path.as_ref(), Self::keys)
    }

    /// Saves as [`save`](Self::save) does, but only the actions that differ from these defaults. The others then follow a patch
    /// that changes the defaults.
    pub fn save_changes(&self, path: impl AsRef<Path>, defaults: &Self) -> Result<()> {
        self.write(path.as_ref(), |bindings| bindings.changed_keys(defaults))
    }

    fn write(&self, path: &Path, keys_of: impl Fn(&Self) -> Keys) -> Result<()> {
        file::write(path, |old| {
            let mut on_disk = self.clone();
            on_disk.read_toml(old)?;
            Ok(self.text_with(keys_of(&self.with_unknown_of(on_disk))))
        })
    }

    /// Reads bindings from TOML text that the game stores itself, as [`load`](Self::load) does from a file.
    pub fn read_toml(&mut self, text: &str) -> Result<()> {
        file::parse(text, |BindingsFile { keys, legends }| {
            let mut bindings = self.with_keys(&keys)?;
            for (name, letter) in legends {
                let Input::Key(key) = parsed(&name)? else {
                    return Err(Fault(name.span(), "only keys have legends".into()));
                };
                bindings.learn_legend(key, letter);
            }
            *self = bindings;
            Ok(())
        })
    }

    /// The bindings as the TOML text that [`save`](Self::save) writes.
    pub fn to_toml(&self) -> String {
        self.text_with(self.keys())
    }

    fn text_with(&self, keys: Keys) -> String {
        let legends = self.legends.iter().map(|(key, letter)| (word(Input::Key(*key)), *letter)).collect();
        file::to_text(&BindingsFile { keys, legends })
    }
}

impl Settings {
    /// Reads a TOML file. What it leaves out keeps its value, and on an error everything does.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.read_toml(&file::read(path.as_ref())?).map_err(|error| error.in_file(path.as_ref()))
    }

    /// Writes a TOML file, all or nothing. A file that is there and cannot be loaded is first copied to `NAME.broken`. A
    /// read-only file is left as it is, with an error.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        file::write(path.as_ref(), |old| {
            let mut on_disk = self.clone();
            on_disk.read_toml(old)?;
            Ok(Self { bindings: self.bindings.with_unknown_of(on_disk.bindings), ..self.clone() }.to_toml())
        })
    }

    /// Reads settings from TOML text that the game stores itself, as [`load`](Self::load) does from a file.
    pub fn read_toml(&mut self, text: &str) -> Result<()> {
        file::parse(text, |file: SettingsFile| {
            let mut new = Self { bindings: self.bindings.with_keys(&file.keys)?, ..self.clone() };
            new.rebind_timeout = seconds(&file.rebind_timeout, 0.1..=3600.0)?.unwrap_or(new.rebind_timeout);
            new.repeat.delay = seconds(&file.repeat.delay, 0.0..=3600.0)?.unwrap_or(new.repeat.delay);
            new.repeat.interval =
                seconds(&file.repeat.interval, 0.001..=3600.0)?.unwrap_or(new.repeat.interval);
            new.stick.on = within(&file.stick.on, 0.01..=1.0)?.unwrap_or(new.stick.on);
            new.stick.off =
                within(&file.stick.off, 0.01..=new.stick.on)?.unwrap_or(new.stick.off.min(new.stick.on));
            new.wheel_step =
                within(&file.pointer.wheel_step, -10_000.0..=10_000.0)?.unwrap_or(new.wheel_step);
            new.drag_threshold =
                within(&file.pointer.drag_threshold, 0.0..=1000.0)?.unwrap_or(new.drag_threshold);
            new.cursor.shown = file.cursor.shown.unwrap_or(new.cursor.shown);
            new.cursor.speed = within(&file.cursor.speed, 0.01..=10_000.0)?.unwrap_or(new.cursor.speed);
            if let Some(curve) = file.cursor.curve {
                new.cursor.curve =
                    CursorCurve::deserialize(curve.get_ref().to_lowercase().into_deserializer())
                        .map_err(|error: serde::de::value::Error| Fault(curve.span(), error.to_string()))?;
            }
            if let Some(chord) = file.release_chord {
                new.release_chord = (!chord.get_ref().is_empty()).then(|| parsed(&chord)).transpose()?;
            }
            *self = new;
            Ok(())
        })
    }

    /// The settings as the TOML text that [`save`](Self::save) writes.
    pub fn to_toml(&self) -> String {
        let (seconds, cursor) = (|time: Duration| number(time.as_secs_f32()), self.cursor);
        let curve = Some(word(format!("{:?}", cursor.curve).to_lowercase()));
        file::to_text(&SettingsFile {
            release_chord: Some(self.release_chord.map_or(word(""), word)),
            rebind_timeout: seconds(self.rebind_timeout),
            repeat: RepeatTable {
                delay: seconds(self.repeat.delay),
                interval: seconds(self.repeat.interval),
            },
            stick: StickTable { on: number(self.stick.on), off: number(self.stick.off) },
            pointer: PointerTable {
                wheel_step: number(self.wheel_step),
                drag_threshold: number(self.drag_threshold),
            },
            cursor: CursorTable { shown: Some(cursor.shown), speed: number(cursor.speed), curve },
            keys: self.bindings.keys(),
        })
    }
}
