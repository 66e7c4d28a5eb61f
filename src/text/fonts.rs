//! The fonts that one `Ui` knows, and which of them sets each letter.

use std::sync::Arc;

use cosmic_text::{
    FontSystem, PlatformFallback,
    fontdb::{self, Database},
};
use rustc_hash::FxHashMap;
use unicode_script::{Script, UnicodeScript};

use super::{
    Font, FontFile, FontWeight,
    face::{Face, FaceId, Synthesis},
    fallback::{by_han_form, in_order_of_preference},
    font_file::{self, FaceInfo},
};
use crate::{
    error::{Error, Result},
    locale::Language,
};

const BUNDLED: [&[u8]; 2] = [
    include_bytes!("../../assets/fonts/Inter-Regular.otf"),
    include_bytes!("../../assets/fonts/Inter-SemiBold.otf"),
];
/// A tween of the weight asks for a new one in each frame.
const MOST_CHAINS: usize = 1024;

/// What decides the faces of a text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Request {
    pub font: Font,
    pub weight: FontWeight,
    pub italic: bool,
    pub language: Language,
}

impl Request {
    /// Its weight in steps of 25, since each weight of a variable font is a face of its own.
    fn stepped_weight(&self) -> u16 {
        self.weight.0.saturating_add(12) / 25 * 25
    }
}

/// The faces that are tried for each letter, in order.
pub(super) struct Chain {
    faces: Vec<FaceId>,
    /// How many at the front are of the font that the text names. They set every letter that they have.
    named: usize,
}

impl Chain {
    /// The face that gives a line its height and its underline: the named one, or else the first that is no emoji font.
    pub fn main_face(&self, fonts: &Fonts) -> FaceId {
        let is_main = |&(index, &id): &(usize, &FaceId)| index < self.named || !fonts.face(id).has_color;
        self.faces.iter().enumerate().find(is_main).map_or(self.faces[0], |(_, &id)| id)
    }
}

pub(crate) struct Fonts {
    system: FontSystem,
    bundled: Vec<FaceInfo>,
    /// The game's faces, in the order in which they came.
    added: Vec<FaceInfo>,
    /// The face that each font file of a class stands for.
    by_path: FxHashMap<Font, FaceInfo>,
    /// The bundled family, and then the game's in the order in which they came.
    families: Vec<Font>,
    installed: Vec<Font>,
    fallbacks: Vec<(Language, Vec<Font>)>,
    /// A family, and the one that takes its place.
    substitutes: Vec<(Language, [Font; 2])>,
    /// Faces are only ever added, so an id is an index.
    faces: Vec<Arc<Face>>,
    face_ids: FxHashMap<(fontdb::ID, u16, Synthesis), FaceId>,
    /// The cached chains of the game's fonts, and of the system's for each script.
    chains: FxHashMap<(Request, Option<Script>), Arc<Chain>>,
}

impl Fonts {
    pub(super) fn new() -> Self {
        let mut database = Database::new();
        let bundled = BUNDLED
            .into_iter()
            .flat_map(|file| font_file::load(&mut database, Arc::new(file)))
            .flatten()
            .collect();
        Self {
            system: FontSystem::new_with_locale_and_db("en-US".into(), database),
            bundled,
            added: Vec::new(),
            by_path: FxHashMap::default(),
            families: vec![Font::default()],
            installed: Vec::new(),
            fallbacks: Vec::new(),
            substitutes: Vec::new(),
            faces: Vec::new(),
            face_ids: FxHashMap::default(),
            chains: FxHashMap::default(),
        }
    }

    pub fn face(&self, id: FaceId) -> &Face {
        &self.faces[usize::from(id.0)]
    }

    /// Every face that text has been set in, in the order of their ids.
    #[cfg(feature = "render")]
    pub fn faces(&self) -> &[Arc<Face>] {
        &self.faces
    }

    /// Adds every face in a font file and returns the family of the first.
    pub fn add(&mut self, bytes: Vec<u8>) -> Result<Font> {
        self.add_faces(Arc::new(font_file::unpacked(bytes)?)).map(|first| first.family)
    }

    /// Adds every face in a class's font file. From then on the file's own name picks the first.
    pub fn add_file(&mut self, file: &FontFile) -> Result<()> {
        let first = self.add_faces(Arc::new(file.bytes.clone()))?;
        self.by_path.insert(file.font.clone(), first);
        Ok(())
    }

    pub fn has_font(&self, font: &Font) -> bool {
        let mut families = self.families.iter().chain(&self.installed);
        families.any(|known| known.name() == font.name()) || self.by_path.contains_key(font)
    }

    pub fn has_file(&self, file: &FontFile) -> bool {
        self.by_path.contains_key(&file.font)
    }

    /// Returns the first.
    fn add_faces(&mut self, bytes: Arc<dyn AsRef<[u8]> + Send + Sync>) -> Result<FaceInfo> {
        let mut faces = font_file::load(self.system.db_mut(), bytes)?;
        faces.retain(|face| self.system.get_font(face.id, fontdb::Weight(face.weight)).is_some());
        let first = faces.first().cloned().ok_or(Error::Font)?;
        for face in faces {
            if self.families.iter().all(|known| known.name() != face.family.name()) {
                self.families.push(face.family.clone());
            }
            self.added.push(face);
        }
        self.chains.clear();
        Ok(first)
    }

    pub fn add_installed(&mut self) {
        if self.installed.is_empty() {
            self.system.db_mut().load_system_fonts();
            let names = self.system.db().faces().filter_map(|face| Some(face.families.first()?.0.as_str()));
            // Sorted, to be the same in each run, and with the sans-serif ones first.
            let names: std::collections::BTreeSet<_> =
                names.map(|name| (!name.contains("Sans"), name.contains("Mono"), name)).collect();
            self.installed = names.into_iter().map(|(.., name)| name.into()).collect();
            self.chains.clear();
        }
    }

    pub fn set_fallbacks(&mut self, language: Language, fonts: Vec<Font>) {
        self.fallbacks.retain(|(known, _)| *known != language);
        self.fallbacks.push((language, fonts));
        self.chains.clear();
    }

    pub fn substitute(&mut self, language: Language, font: Font, with: Font) {
        self.substitutes.retain(|(known, [old, _])| (*known, old.name()) != (language, font.name()));
        self.substitutes.push((language, [font, with]));
        self.chains.clear();
    }

    /// The game's fonts for a text. There is at least one.
    pub(super) fn chain(&mut self, request: &Request) -> Arc<Chain> {
        self.cached(request, None, |fonts| {
            let Request { font, language, .. } = request;
            let family = fonts.by_path.get(font).map_or(font, |face| &face.family);
            let substitutes = fonts.substitutes.iter().filter(|(_, [old, _])| old.name() == family.name());
            let mut named: Vec<_> =
                language.served_by(substitutes).into_iter().map(|(_, [_, with])| with.clone()).collect();
            let fallbacks = language.served_by(fonts.fallbacks.iter()).into_iter().flat_map(|(_, all)| all);
            let mut others: Vec<_> =
                fallbacks.cloned().chain(by_han_form(&fonts.families, *language)).collect();
            // The default font is no one's choice, so it gives way to an emoji font.
            if *font == Font::default() {
                others.insert(0, Font::default());
            } else {
                named.push(font.clone());
            }
            let mut faces = fonts.faces_of(&named, request);
            let named = faces.len();
            faces.extend(fonts.faces_of(&others, request));
            Chain { faces, named }
        })
    }

    /// Whether any font has a letter, the system's included if those are used.
    pub fn has_letter(&mut self, letter: char) -> bool {
        let request = Request {
            font: Font::default(),
            weight: FontWeight::REGULAR,
            italic: false,
            language: Language::ENGLISH,
        };
        let chain = self.chain(&request);
        self.face_for(letter.encode_utf8(&mut [0; 4]), &chain, &request).is_some()
    }

    /// The face for one grapheme, if there is any.
    pub(super) fn face_for(&mut self, grapheme: &str, chain: &Chain, request: &Request) -> Option<FaceId> {
        let wants_color = grapheme.contains('\u{FE0F}');
        let sets_it =
            |&id: &FaceId| self.face(id).has_all(grapheme) && (self.face(id).has_color || !wants_color);
        let named = chain.faces[..chain.named].iter().copied().find(sets_it);
        named.or_else(|| self.first_with(grapheme, &chain.faces)).or_else(|| {
            let script = grapheme.chars().next().map_or(Script::Unknown, |letter| letter.script());
            let installed = self.cached(request, Some(script), |fonts| {
                let families =
                    in_order_of_preference(&fonts.installed, &PlatformFallback, script, request.language);
                Chain { faces: fonts.faces_of(&families, request), named: 0 }
            });
            self.first_with(grapheme, &installed.faces)
        })
    }

    fn first_with(&self, grapheme: &str, chain: &[FaceId]) -> Option<FaceId> {
        let needed = || grapheme.chars().filter(|&it| !is_invisible(it));
        let is_emoji = grapheme.contains(|it| matches!(it, '\u{FE0F}' | '\u{1F000}'..='\u{1FAFF}'))
            && !grapheme.contains('\u{FE0E}');
        let find = |fits: &dyn Fn(&Face) -> bool| chain.iter().copied().find(|&id| fits(self.face(id)));
        // An emoji font has digits and a space too, and a text font a black heart.
        find(&|face| face.has_color == is_emoji && face.has_all(grapheme))
            .or_else(|| find(&|face| face.has_all(grapheme)))
            // The shaper may find the letter and its accent as one glyph.
            .or_else(|| find(&|face| needed().next().is_some_and(|it| face.has(it))))
    }

    fn cached(
        &mut self,
        request: &Request,
        script: Option<Script>,
        make: impl FnOnce(&mut Self) -> Chain,
    ) -> Arc<Chain> {
        let key = (request.clone(), script);
        if let Some(chain) = self.chains.get(&key) {
            return chain.clone();
        }
        if self.chains.len() >= MOST_CHAINS {
            self.chains.clear();
        }
        let chain = Arc::new(make(self));
        self.chains.insert(key, chain.clone());
        chain
    }

    fn faces_of(&mut self, fonts: &[Font], request: &Request) -> Vec<FaceId> {
        let matches: Vec<_> = fonts.iter().flat_map(|font| self.matching(font, request)).collect();
        matches.into_iter().filter_map(|face| self.instance(&face, request)).collect()
    }

    /// The faces of one font that fit a request best. Several fit equally well when a
    /// family is cut into a file for each script.
    fn matching(&self, font: &Font, request: &Request) -> Vec<FaceInfo> {
        let weight = request.stepped_weight();
        if let Some(face) = self.by_path.get(font) {
            // The file wins, unless it would have to be thickened or sheared and its family has the real thing.
            let is_faked = |face: &FaceInfo| Synthesis::of(face, request) != Synthesis::default();
            let real = self
                .matching(&face.family, request)
                .into_iter()
                .find(|other| is_faked(face) && !is_faked(other));
            return vec![real.unwrap_or_else(|| face.clone())];
        }
        let mut family: Vec<_> = self.added.iter().filter(|face| face.family.name() == font.name()).collect();
        // A game's own Inter stands alone where a text names it, and comes first among equals elsewhere.
        if *font == Font::default() || (family.is_empty() && font.name() == Font::default().name()) {
            family.extend(&self.bundled);
        }
        let Some(best) = family.iter().map(|face| face.mismatch(weight, request.italic)).min() else {
            return Vec::from_iter(self.installed_face(font, request));
        };
        family.retain(|face| face.mismatch(weight, request.italic) == best);
        family.into_iter().cloned().collect()
    }

    fn installed_face(&self, family: &Font, request: &Request) -> Option<FaceInfo> {
        let id = self.system.db().query(&fontdb::Query {
            families: &[fontdb::Family::Name(family.name())],
            weight: fontdb::Weight(request.weight.0),
            style: if request.italic { fontdb::Style::Italic } else { fontdb::Style::Normal },
            ..fontdb::Query::default()
        })?;
        FaceInfo::read(self.system.db(), id)
    }

    /// A face at one weight, which is made the first time that it is asked for.
    fn instance(&mut self, face: &FaceInfo, request: &Request) -> Option<FaceId> {
        let (synthesis, weight) =
            (Synthesis::of(face, request), face.nearest_weight(request.stepped_weight()));
        if let Some(known) = self.face_ids.get(&(face.id, weight, synthesis)) {
            return Some(*known);
        }
        let new = FaceId(self.faces.len().try_into().ok()?);
        let font = self.system.get_font(face.id, fontdb::Weight(weight))?;
        let is_bundled = self.bundled.iter().any(|bundled| bundled.id == face.id);
        self.faces.push(Arc::new(Face::new(font, face, weight, synthesis, is_bundled)));
        self.face_ids.insert((face.id, weight, synthesis), new);
        Some(new)
    }
}

impl Synthesis {
    /// What a face lacks of a request.
    fn of(face: &FaceInfo, request: &Request) -> Self {
        Self {
            is_sheared: request.italic && !face.is_italic,
            is_thickened: request.weight >= FontWeight::BOLD
                && face.nearest_weight(request.stepped_weight()) < FontWeight::SEMIBOLD.0,
        }
    }
}

/// Joiners, direction marks, variation selectors and tags, which need no glyph.
pub(super) fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{34F}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
        | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{E0000}'..='\u{E0FFF}')
}
