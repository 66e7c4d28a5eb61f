//! A controller that writes down what happens to it.

use std::sync::{Arc, Mutex};

use proscenium::prelude::*;

use crate::common::item;

/// Writes down each hook.
#[derive(Clone, Default)]
pub struct Diary(Arc<Mutex<Vec<String>>>);

struct Writer(&'static str, Diary);

impl Diary {
    pub fn screen(&self, name: &'static str) -> Screen {
        Screen::new(item(name)).controller(Writer(name, self.clone()))
    }

    pub fn write(&self, line: impl Into<String>) {
        self.0.lock().unwrap().push(line.into());
    }

    pub fn take(&self) -> String {
        std::mem::take(&mut *self.0.lock().unwrap()).join(", ")
    }
}

impl Writer {
    fn write(&self, hook: &str) {
        self.1.write(format!("{} {hook}", self.0));
    }
}

impl Controller for Writer {
    fn opened(&mut self, _: &mut ScreenCx) {
        self.write("opened");
    }

    fn activated(&mut self, _: &mut ScreenCx, resumed: bool) {
        self.write(if resumed { "resumed" } else { "activated" });
    }

    fn suspended(&mut self, _: &mut ScreenCx) {
        self.write("suspended");
    }

    fn closed(&mut self, _: &mut ScreenCx) {
        self.write("closed");
    }
}
