//! A `Vec` with a copy on the GPU.

use std::ops::Range;

use bytemuck::Pod;

use super::uploader::Uploader;

/// Changes this close together go up in one write, since each write has a fixed cost of about this much copying.
const MERGE_WITHIN_BYTES: usize = 16 * 1024;

/// Uploads only what was set to something new.
pub(super) struct GpuVec<T> {
    items: Vec<T>,
    changed: Vec<Range<usize>>,
    buffer: wgpu::Buffer,
}

impl<T: Pod + PartialEq> GpuVec<T> {
    pub fn new(device: &wgpu::Device, usage: wgpu::BufferUsages) -> Self {
        Self { items: Vec::new(), changed: Vec::new(), buffer: Self::allocate(device, usage, 16) }
    }

    pub fn as_slice(&self) -> &[T] {
        &self.items
    }

    pub fn buffer(&self) -> &wgpu::Buffer {
        &self.buffer
    }

    pub fn resize(&mut self, len: usize) {
        if len > self.items.len() {
            self.mark(self.items.len()..len);
        }
        self.items.resize(len, T::zeroed());
    }

    /// Returns whether the item is new.
    #[inline]
    pub fn set(&mut self, index: usize, item: T) -> bool {
        let is_new = self.items[index] != item;
        if is_new {
            self.items[index] = item;
            self.mark(index..index + 1);
        }
        is_new
    }

    /// Returns whether the buffer is a new one, which bind groups must be told.
    pub fn upload(&mut self, uploader: &mut Uploader) -> bool {
        let outgrown = size_of_val(self.items.as_slice()) as u64 > self.buffer.size();
        if outgrown {
            self.buffer =
                Self::allocate(uploader.device, self.buffer.usage(), self.items.len().next_power_of_two());
            self.changed.clear();
            self.changed.push(0..self.items.len());
        }
        for range in self.changed.drain(..) {
            let range = range.start..range.end.min(self.items.len());
            if !range.is_empty() {
                let offset = range.start * size_of::<T>();
                uploader.write_buffer(&self.buffer, offset, bytemuck::cast_slice(&self.items[range]));
            }
        }
        outgrown
    }

    #[inline]
    fn mark(&mut self, range: Range<usize>) {
        let slack = MERGE_WITHIN_BYTES / size_of::<T>();
        match self.changed.last_mut() {
            Some(last) if range.start <= last.end + slack && last.start <= range.end + slack => {
                *last = last.start.min(range.start)..last.end.max(range.end);
            }
            _ => self.changed.push(range),
        }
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
