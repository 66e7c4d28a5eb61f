//! Paints what a widget's style says about filters, masks and blending.

use super::PaintCx;
use crate::{
    diagnostic::Code,
    geometry::Rect,
    paint::{
        BlendMode, Brush, Drawing, FillRule, Filter, FilterFunction, Mask, PaintedEffects, Shape, Wedge,
    },
};

impl PaintCx<'_> {
    /// This comes before any shape is drawn.
    #[inline]
    pub(crate) fn paint_effects(&mut self, old: Option<&PaintedEffects>) -> Option<PaintedEffects> {
        let style = self.style;
        if style.filter.is_none() && style.mask.is_none() && style.blend_mode == BlendMode::Normal {
            return None;
        }
        let mask = style
            .mask
            .as_ref()
            .map(|mask| self.paint_mask(mask, old.and_then(|old| old.mask.clone()).unwrap_or_default()));
        Some(PaintedEffects {
            filter: self.prepared_filter(&style.filter),
            mask,
            blend_mode: style.blend_mode,
        })
    }

    #[inline]
    pub(crate) fn draw_backdrop(&mut self) {
        let rect = Rect::from_size(self.size);
        if !self.style.backdrop_filter.is_none() && !rect.is_empty() {
            let filter = self.prepared_filter(&self.style.backdrop_filter);
            self.push_box(Shape::Backdrop {
                rect,
                radii: self.style.corner_radius.fitted(self.size),
                filter,
            });
        }
    }

    /// Returns the old drawing if it is the same, so that the layer is not drawn again.
    fn paint_mask(&mut self, mask: &Mask, mut drawing: Drawing) -> Drawing {
        let (rect, wedge) = (Rect::from_size(self.size), self.wedge.replace(Wedge::default()));
        match &mask.path {
            Some(path) => {
                // It is the widget's shape, as its corners are, and so is mirrored with its layout.
                let path = if self.is_mirrored { path.mirrored() } else { path };
                self.fill_path(path, FillRule::NonZero, path.bounds(), rect, mask.brush.clone());
            }
            None => self.fill(rect, 0.0, mask.brush.clone()),
        }
        self.wedge = wedge;

        drawing.replace(self.shapes);
        drawing
    }

    /// Gives shadows their colours and materials their time, and leaves out what changes nothing.
    fn prepared_filter(&mut self, filter: &Filter) -> Filter {
        let functions = filter.functions().iter().filter(|function| !function.is_neutral());
        Filter::of(functions.map(|function| match function {
            &FilterFunction::DropShadow { offset, sigma, color } => {
                FilterFunction::DropShadow { offset, sigma, color: color.or(Some(self.style.color)) }
            }
            FilterFunction::Material(material) => {
                if material.image.is_some() {
                    self.warn(
                        Code::NotHonoured,
                        "a material in a filter reads the widget's picture, and not its own image",
                    );
                }
                match self.prepared(Brush::Material(material.clone())) {
                    Brush::Material(timed) => FilterFunction::Material(timed),
                    _ => function.clone(),
                }
            }
            other => other.clone(),
        }))
    }
}
