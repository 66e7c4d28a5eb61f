mod dialogs;
mod extensions;
mod hooks;
mod layers;
mod life;
mod loading;
mod selection;
mod transitions;
