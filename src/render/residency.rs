//! Which pictures are on the GPU, where they lie, and which goes when room is needed.
//!
//! A picture that an item shows always stays. The others stay until their room is wanted, and the one that has been out of
//! use for longest goes first.

use std::sync::Weak;

use glam::UVec2;
use slotmap::SlotMap;
use smallvec::SmallVec;

use super::{
    atlas::{Allocation, Atlas, Budget, create_texture},
    pipeline::BindGroups,
    uploader::Uploader,
};

slotmap::new_key_type! {
    /// Names a picture for as long as it is on the GPU.
    pub(super) struct PictureId;
    /// Names a page of the colour atlas, or a picture's own texture.
    pub(super) struct TextureId;
}

/// The pictures that one item shows.
pub(super) type Leases = SmallVec<[PictureId; 4]>;

/// What a picture was made from. This keeps its address from being used again, but not its pixels alive.
pub(super) type Source = Weak<dyn Send + Sync>;

/// What the textures of single pictures may take before the unused ones go: about eight of 3840×2160.
const DEFAULT_PICTURE_BUDGET: u64 = 256 << 20;

/// A picture with more texels than a quarter of a page gets a texture of its own.
const LARGEST_SHARE_OF_A_PAGE: u32 = 4;

/// Where a picture lies.
#[derive(Clone, Copy)]
pub(super) struct Location {
    pub picture: PictureId,
    /// `None` for a mask, which lies in the mask atlas.
    pub texture: Option<TextureId>,
    pub corner: UVec2,
}

#[derive(Clone, Copy)]
enum Home {
    Mask(Allocation),
    Page { page: usize, allocation: Allocation },
    Own(TextureId),
}

/// The pictures that compete for the same room.
#[derive(Clone, Copy, PartialEq)]
enum Pool {
    Masks,
    Pages,
    OwnTextures,
}

struct Resident {
    home: Home,
    bytes: u64,
    /// How many items show it.
    users: u32,
    /// The time on the `clock` at which an item last took it or gave it back.
    last_used: u64,
    source: Option<Source>,
}

/// A picture that was unused when the pool was last looked through.
struct Candidate {
    picture: PictureId,
    last_used: u64,
}

struct Page {
    atlas: Atlas,
    texture: wgpu::Texture,
    id: TextureId,
}

pub(super) struct BoundTexture {
    pub bind_group: wgpu::BindGroup,
    /// It is the game's, and may differ in any frame.
    pub is_live: bool,
}

pub(super) struct Residency {
    residents: SlotMap<PictureId, Resident>,
    /// Goes up for each item that is baked.
    clock: u64,
    /// For each pool, the pictures that may go, with the first to go last.
    candidates: [Vec<Candidate>; 3],
    masks: Atlas,
    mask_texture: wgpu::Texture,
    pages: Vec<Page>,
    textures: SlotMap<TextureId, BoundTexture>,
    /// The pictures that have a texture of their own, and the size of those textures.
    with_own_texture: Vec<PictureId>,
    own_bytes: u64,
    pub own_budget: u64,
    budget: Budget,
    bind_groups: BindGroups,
}

impl Resident {
    fn pool(&self) -> Pool {
        match self.home {
            Home::Mask(_) => Pool::Masks,
            Home::Page { .. } => Pool::Pages,
            Home::Own(_) => Pool::OwnTextures,
        }
    }
}

/// Using pictures.
impl Residency {
    pub fn new(device: &wgpu::Device, bind_groups: &BindGroups, budget: Budget) -> Self {
        let side = budget.mask_side(device);
        Self {
            residents: SlotMap::with_key(),
            clock: 1,
            candidates: Default::default(),
            masks: Atlas::new(side),
            mask_texture: create_texture(
                device,
                wgpu::TextureFormat::R8Unorm,
                UVec2::splat(side),
                wgpu::TextureUsages::COPY_DST,
            ),
            pages: Vec::new(),
            textures: SlotMap::with_key(),
            with_own_texture: Vec::new(),
            own_bytes: 0,
            own_budget: DEFAULT_PICTURE_BUDGET,
            budget,
            bind_groups: bind_groups.clone(),
        }
    }

    /// Keeps a picture for the item that is being baked. Returns whether the picture is still there.
    #[inline]
    pub fn lease(&mut self, picture: PictureId, leases: &mut Leases) -> bool {
        let Some(resident) = self.residents.get_mut(picture) else { return false };
        if std::mem::replace(&mut resident.last_used, self.clock) != self.clock {
            resident.users += 1;
            leases.push(picture);
        }
        true
    }

    /// Gives back an item's pictures. This comes before each item is baked.
    #[inline]
    pub fn release(&mut self, leases: &mut Leases) {
        for &picture in leases.iter() {
            let resident = &mut self.residents[picture];
            resident.users -= 1;
            resident.last_used = self.clock;
        }
        leases.clear();
        self.clock += 1;
    }

    pub fn contains(&self, picture: PictureId) -> bool {
        self.residents.contains_key(picture)
    }

    /// Whether a picture is there, and was made from this source.
    pub fn is_made_from(&self, picture: PictureId, source: &Source) -> bool {
        let known = self.residents.get(picture).and_then(|resident| resident.source.as_ref());
        known.is_some_and(|known| known.ptr_eq(source))
    }

    pub fn len(&self) -> usize {
        self.residents.len()
    }

    pub fn texture(&self, id: TextureId) -> &BoundTexture {
        &self.textures[id]
    }

    pub fn mask_texture(&self) -> &wgpu::Texture {
        &self.mask_texture
    }

    pub fn atlas_bytes(&self) -> u64 {
        u64::from(self.mask_texture.width().pow(2))
            + self.pages.len() as u64 * u64::from(self.budget.page_side().pow(2)) * 4
    }

    pub fn own_bytes(&self) -> u64 {
        self.own_bytes
    }

    /// How many texels of masks are being shown.
    pub fn masks_in_use(&self) -> u64 {
        let in_use =
            self.residents.values().filter(|resident| resident.pool() == Pool::Masks && resident.users > 0);
        in_use.map(|resident| resident.bytes).sum()
    }
}

/// Adding pictures.
impl Residency {
    /// Finds room for a mask, and only then asks for its pixels. `None` if what is on screen fills the atlas.
    pub fn add_mask(
        &mut self,
        uploader: &mut Uploader,
        size: UVec2,
        pixels: impl FnOnce() -> Vec<u8>,
    ) -> Option<Location> {
        let bytes = u64::from(size.element_product());
        let allocation = self.evicting(Pool::Masks, bytes, |this| this.masks.allocate(size))?;
        uploader.write_texture(&self.mask_texture, allocation.corner, size, &pixels());
        Some(Location {
            picture: self.add(Home::Mask(allocation), bytes, None),
            texture: None,
            corner: allocation.corner,
        })
    }

    /// Puts premultiplied colours on a page, or if they are large or all pages are in use, in a texture of their own.
    pub fn add_colors(
        &mut self,
        uploader: &mut Uploader,
        size: UVec2,
        pixels: &[u8],
        source: Option<Source>,
    ) -> Location {
        let (side, bytes) = (self.budget.page_side(), pixels.len() as u64);
        let is_small =
            size.max_element() <= side && size.element_product() <= side.pow(2) / LARGEST_SHARE_OF_A_PAGE;
        if is_small
            && let Some((page, allocation)) =
                self.evicting(Pool::Pages, bytes, |this| this.allocate_on_a_page(uploader.device, size))
        {
            uploader.write_texture(&self.pages[page].texture, allocation.corner, size, pixels);
            let picture = self.add(Home::Page { page, allocation }, bytes, source);
            return Location { picture, texture: Some(self.pages[page].id), corner: allocation.corner };
        }
        let (texture, id) = self.create_colors(uploader.device, size);
        uploader.write_texture(&texture, UVec2::ZERO, size, pixels);
        self.add_with_own_texture(id, bytes, source)
    }

    /// Keeps the bind group of a texture of the game's.
    pub fn add_live(&mut self, bind_group: wgpu::BindGroup, source: Source) -> Location {
        let id = self.textures.insert(BoundTexture { bind_group, is_live: true });
        self.add_with_own_texture(id, 0, Some(source))
    }

    fn add_with_own_texture(&mut self, texture: TextureId, bytes: u64, source: Option<Source>) -> Location {
        let picture = self.add(Home::Own(texture), bytes, source);
        self.with_own_texture.push(picture);
        self.own_bytes += bytes;
        Location { picture, texture: Some(texture), corner: UVec2::ZERO }
    }

    fn add(&mut self, home: Home, bytes: u64, source: Option<Source>) -> PictureId {
        self.residents.insert(Resident { home, bytes, users: 0, last_used: 0, source })
    }

    fn allocate_on_a_page(&mut self, device: &wgpu::Device, size: UVec2) -> Option<(usize, Allocation)> {
        let found = self
            .pages
            .iter_mut()
            .enumerate()
            .find_map(|(index, page)| Some((index, page.atlas.allocate(size)?)));
        if found.is_some() || self.pages.len() >= self.budget.page_count() {
            return found;
        }
        let side = self.budget.page_side();
        let (texture, id) = self.create_colors(device, UVec2::splat(side));
        self.pages.push(Page { atlas: Atlas::new(side), texture, id });
        Some((self.pages.len() - 1, self.pages.last_mut()?.atlas.allocate(size)?))
    }

    fn create_colors(&mut self, device: &wgpu::Device, size: UVec2) -> (wgpu::Texture, TextureId) {
        let texture =
            create_texture(device, wgpu::TextureFormat::Rgba8Unorm, size, wgpu::TextureUsages::COPY_DST);
        let bind_group = self.bind_groups.texture(device, &texture.create_view(&Default::default()));
        (texture, self.textures.insert(BoundTexture { bind_group, is_live: false }))
    }
}

/// Evicting pictures.
impl Residency {
    /// Frees the unused textures whose sources the game has dropped, and further ones as the budget needs.
    pub fn trim(&mut self) {
        let mut owners = std::mem::take(&mut self.with_own_texture);
        for &picture in &owners {
            let is_dead = |resident: &Resident| {
                resident.users == 0
                    && resident.source.as_ref().is_none_or(|source| source.strong_count() == 0)
            };
            if self.residents.get(picture).is_some_and(is_dead) {
                self.remove(picture);
            }
        }
        if self.own_bytes > self.own_budget {
            self.evict(Pool::OwnTextures, self.own_bytes - self.own_budget);
        }
        owners.retain(|&picture| self.residents.contains_key(picture));
        self.with_own_texture = owners;
    }

    /// Frees every mask that no item shows.
    pub fn evict_masks(&mut self) {
        self.evict(Pool::Masks, u64::MAX);
    }

    /// Evicts ever more from a pool until `allocate` succeeds, or nothing is left to evict.
    fn evicting<T>(
        &mut self,
        pool: Pool,
        mut bytes: u64,
        mut allocate: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<T> {
        loop {
            if let Some(room) = allocate(self) {
                return Some(room);
            }
            if self.evict(pool, bytes) == 0 {
                return None;
            }
            bytes = bytes.saturating_mul(2);
        }
    }

    /// Frees at least this many bytes of unused pictures, if there are that many. Returns how many it freed.
    fn evict(&mut self, pool: Pool, bytes: u64) -> u64 {
        let mut freed = 0;
        while freed < bytes
            && let Some(picture) = self.least_recently_used(pool)
        {
            freed += self.remove(picture);
        }
        freed
    }

    fn least_recently_used(&mut self, pool: Pool) -> Option<PictureId> {
        let candidates = &mut self.candidates[pool as usize];
        while let Some(Candidate { picture, last_used }) = candidates.pop() {
            if self
                .residents
                .get(picture)
                .is_some_and(|resident| resident.users == 0 && resident.last_used == last_used)
            {
                return Some(picture);
            }
        }
        let unused =
            self.residents.iter().filter(|(_, resident)| resident.users == 0 && resident.pool() == pool);
        candidates
            .extend(unused.map(|(picture, resident)| Candidate { picture, last_used: resident.last_used }));
        candidates.sort_unstable_by_key(|candidate| std::cmp::Reverse(candidate.last_used));
        Some(candidates.pop()?.picture)
    }

    /// Returns the bytes that the picture took.
    fn remove(&mut self, picture: PictureId) -> u64 {
        let Some(Resident { home, bytes, .. }) = self.residents.remove(picture) else { return 0 };
        match home {
            Home::Mask(allocation) => self.masks.free(allocation),
            Home::Page { page, allocation } => self.pages[page].atlas.free(allocation),
            Home::Own(texture) => {
                self.textures.remove(texture);
                self.own_bytes -= bytes;
            }
        }
        bytes
    }
}
