//! A `Vec` with a copy on the GPU.

use std::ops::Range;

use bytemuck::Pod;

use super::uploader::Uploader;

/// Changes this close together go up in one write, since each write has a fixed cost of about this much copying.
const MERGE_WITHIN_BYTES: usize = 16 * 1024;

/// Uploads only the parts that have been written to.
pub(super) struct GpuVec<T> {
    items: Vec<T>,
    changed: Vec<Range<usize>>,
    buffer: wgpu::Buffer,
}

impl<T: Pod + PartialEq> GpuVec<T> {
    const SLACK: usize = MERGE_WITHIN_BYTES / size_of::<T>();

    pub fn new(device: &wgpu::Device, usage: wgpu::BufferUsages) -> Self {
        Self { items: Vec::new(), changed: Vec::new(), buffer: Self::allocate(device, usage, 16) }
    }

    /// The most items that a buffer of this device can hold.
    pub fn most_items(device: &wgpu::Device) -> usize {
        (device.limits().max_buffer_size / size_of::<T>() as u64).min(u32::MAX.into()) as usize
    }

    pub fn as_slice(&self) -> &[T] {
        &self.items
    }

    pub fn buffer(&self) -> &wgpu::Buffer {
        &self.buffer
    }

    /// Adds zeros until it has this many items, as a new buffer has them too.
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

    /// Returns whether the buffer is a new one, which bind groups must be told.
    pub fn upload(&mut self, uploader: &mut Uploader) -> bool {
        let is_outgrown = size_of_val(self.items.as_slice()) as u64 > self.buffer.size();
        if is_outgrown {
            let capacity = self.items.len().next_power_of_two().min(Self::most_items(uploader.device));
            self.buffer = Self::allocate(uploader.device, self.buffer.usage(), capacity);
            self.changed.push(0..self.items.len());
        }
        self.changed.sort_unstable_by_key(|range| range.start);
        self.changed.dedup_by(|later, earlier| Self::join(earlier, later));
        for range in self.changed.drain(..) {
            uploader.write_buffer(
                &self.buffer,
                range.start * size_of::<T>(),
                bytemuck::cast_slice(&self.items[range]),
            );
        }
        is_outgrown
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

    fn allocate(device: &wgpu::Device, usage: wgpu::BufferUsages, capacity: usize) -> wgpu::Buffer {
        device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("proscenium layer"),
            size: (capacity * size_of::<T>()) as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }
}
