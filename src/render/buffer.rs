//! A `Vec` with a copy on the GPU, in a vertex buffer or in a texture that shaders look items up in.

use std::ops::Range;

use bytemuck::Pod;
use glam::UVec2;

use super::{atlas::create_texture, uploader::Uploader};
use crate::diagnostic::Code;

/// Changes this close together go up in one write, since each write has a fixed cost of about this much copying.
const MERGE_WITHIN_BYTES: usize = 16 * 1024;

/// Where on the GPU a [`GpuVec`] keeps its items.
pub(super) trait Store<T> {
    fn with_capacity(device: &wgpu::Device, capacity: usize) -> Self;

    /// The most items that one can hold on this device.
    fn most_items(device: &wgpu::Device) -> usize;

    fn capacity(&self) -> usize;

    /// Uploads at least these of the items.
    fn write(&self, uploader: &mut Uploader, items: &[T], range: Range<usize>);
}

/// Uploads only the parts that have been written to.
pub(super) struct GpuVec<T, S = wgpu::Buffer> {
    items: Vec<T>,
    changed: Vec<Range<usize>>,
    store: S,
}

impl<T: Pod + PartialEq, S: Store<T>> GpuVec<T, S> {
    const SLACK: usize = MERGE_WITHIN_BYTES / size_of::<T>();

    pub fn new(device: &wgpu::Device) -> Self {
        Self { items: Vec::new(), changed: Vec::new(), store: S::with_capacity(device, 16) }
    }

    pub fn most_items(device: &wgpu::Device) -> usize {
        S::most_items(device)
    }

    pub fn as_slice(&self) -> &[T] {
        &self.items
    }

    pub fn store(&self) -> &S {
        &self.store
    }

    /// Adds zeros until it has this many items, as a new store has them too.
    #[inline]
    pub fn grow_to(&mut self, len: usize) {
        if len > self.items.len() {
            self.items.resize(len, T::zeroed());
        }
    }

    /// Returns whether the item is new.
    #[inline]
    pub fn set(&mut self, index: usize, item: T) -> bool {
        let is_new = self.items[index] != item;
        if is_new {
            self.slice_mut(index..index + 1)[0] = item;
        }
        is_new
    }

    /// Lends some items, which will then be uploaded.
    #[inline]
    pub fn slice_mut(&mut self, range: Range<usize>) -> &mut [T] {
        if !range.is_empty() && !self.changed.last_mut().is_some_and(|last| Self::join(last, &range)) {
            self.changed.push(range.clone());
        }
        &mut self.items[range]
    }

    /// Returns whether the store is a new one, which bind groups must be told.
    pub fn upload(&mut self, uploader: &mut Uploader) -> bool {
        let mut is_new = false;
        if self.items.len() > self.store.capacity() {
            let most = S::most_items(uploader.device);
            if self.items.len() > most {
                let message = "a screen has more widgets than this device can hold; some are not drawn";
                uploader.diagnostics.warn(Code::OverLimit, message);
            }
            is_new = self.store.capacity() < most;
            if is_new {
                self.store =
                    S::with_capacity(uploader.device, self.items.len().next_power_of_two().min(most));
                self.changed.push(0..self.items.len());
            }
        }
        let held = &self.items[..self.items.len().min(self.store.capacity())];
        self.changed.sort_unstable_by_key(|range| range.start);
        self.changed.dedup_by(|later, earlier| Self::join(earlier, later));
        for range in self.changed.drain(..).filter(|range| range.start < held.len()) {
            self.store.write(uploader, held, range.start..range.end.min(held.len()));
        }
        is_new
    }

    /// Makes one range cover another too, if they are close. Returns whether they are.
    #[inline]
    fn join(range: &mut Range<usize>, other: &Range<usize>) -> bool {
        let is_close = other.start <= range.end + Self::SLACK && range.start <= other.end + Self::SLACK;
        if is_close {
            *range = range.start.min(other.start)..range.end.max(other.end);
        }
        is_close
    }
}

impl<T: Pod> Store<T> for wgpu::Buffer {
    fn with_capacity(device: &wgpu::Device, capacity: usize) -> Self {
        device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("proscenium instances"),
            size: (capacity * size_of::<T>()) as u64,
            usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    fn most_items(device: &wgpu::Device) -> usize {
        (device.limits().max_buffer_size / size_of::<T>() as u64).min(u32::MAX.into()) as usize
    }

    fn capacity(&self) -> usize {
        self.size() as usize / size_of::<T>()
    }

    fn write(&self, uploader: &mut Uploader, items: &[T], range: Range<usize>) {
        uploader.write_buffer(self, range.start * size_of::<T>(), bytemuck::cast_slice(&items[range]));
    }
}

/// A texture that stands in for a storage buffer, which WebGL 2 lacks. Each item is some texels of four words, side by side.
pub(super) struct Table(pub wgpu::Texture);

impl Table {
    pub const BINDING: wgpu::BindingType = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Uint,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    /// `TABLE_ROW` in `quad.wgsl`. This many items of four texels are as wide as the widest texture that every device has.
    const ITEMS_IN_ROW: usize = 512;

    const fn texels_of<T>(items: usize) -> u32 {
        (items * size_of::<T>() / size_of::<[u32; 4]>()) as u32
    }
}

impl<T: Pod> Store<T> for Table {
    fn with_capacity(device: &wgpu::Device, capacity: usize) -> Self {
        let width = Self::texels_of::<T>(capacity.min(Self::ITEMS_IN_ROW));
        let size = UVec2::new(width, capacity.div_ceil(Self::ITEMS_IN_ROW) as u32);
        Self(create_texture(device, wgpu::TextureFormat::Rgba32Uint, size, wgpu::TextureUsages::COPY_DST))
    }

    fn most_items(device: &wgpu::Device) -> usize {
        device.limits().max_texture_dimension_2d as usize * Self::ITEMS_IN_ROW
    }

    fn capacity(&self) -> usize {
        (self.0.width() / Self::texels_of::<T>(1) * self.0.height()) as usize
    }

    /// A write is a rectangle, so a range that leaves its row goes up as whole rows, and then what there is of the last.
    fn write(&self, uploader: &mut Uploader, items: &[T], range: Range<usize>) {
        const ROW: usize = Table::ITEMS_IN_ROW;
        let mut write_rectangle = |range: Range<usize>| {
            let corner = UVec2::new(Self::texels_of::<T>(range.start % ROW), (range.start / ROW) as u32);
            let size =
                UVec2::new(Self::texels_of::<T>(range.len().min(ROW)), range.len().div_ceil(ROW) as u32);
            if !range.is_empty() {
                uploader.write_texture(&self.0, corner, size, bytemuck::cast_slice(&items[range]));
            }
        };
        if range.start / ROW == (range.end - 1) / ROW {
            return write_rectangle(range);
        }
        let end = range.end.next_multiple_of(ROW).min(items.len());
        write_rectangle(range.start / ROW * ROW..end / ROW * ROW);
        write_rectangle(end / ROW * ROW..end);
    }
}
