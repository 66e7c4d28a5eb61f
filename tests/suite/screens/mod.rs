mod dialogs;
mod extensions;
mod layers;
mod life;
mod loading;
mod selection;
mod transitions;
