//! The part of the plane that a picture shows, and where its points land on the page.

/// `[x, y]` on a plane with equal scales on both axes.
pub type Position = [f64; 2];

/// A place in whole page units, from the top left of the drawing.
pub(crate) type Dot = [i64; 2];

/// The side of the square that every drawing fits, in page units: two to a pixel.
pub(crate) const SIDE: f64 = 1600.0;

/// A rectangle of the plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    min: Position,
    max: Position,
    y_down: bool,
}

impl Frame {
    /// The smallest rectangle that holds the points, with y growing upwards.
    pub fn around(points: impl IntoIterator<Item = Position>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        points.fold(Self { min: first, max: first, y_down: false }, |frame, point| Self {
            min: [0, 1].map(|axis| frame.min[axis].min(point[axis])),
            max: [0, 1].map(|axis| frame.max[axis].max(point[axis])),
            ..frame
        })
    }

    /// A grid of unit cells, each centred on its `[column, row]`, with row 0 at the top.
    pub fn grid(columns: u32, rows: u32) -> Self {
        Self {
            min: [-0.5; 2],
            max: [columns, rows].map(|count| f64::from(count) - 0.5),
            y_down: true,
        }
    }

    /// The longer side.
    pub fn span(&self) -> f64 {
        (self.max[0] - self.min[0]).max(self.max[1] - self.min[1])
    }

    /// This frame with a margin all round.
    #[must_use]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min.map(|v| v - margin), max: self.max.map(|v| v + margin), ..self }
    }

    /// The part of this frame that lies in another, which must overlap it.
    #[must_use]
    pub fn within(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].max(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].min(other.max[axis])),
            ..self
        }
    }

    /// A length on the plane in page units.
    pub(crate) fn scaled(&self, length: f64) -> f64 {
        if self.span() > 0.0 { length / self.span() * SIDE } else { 0.0 }
    }

    /// The drawing's width and height in page units.
    pub(crate) fn size(&self) -> Dot {
        [0, 1].map(|axis| self.scaled(self.max[axis] - self.min[axis]).round() as i64)
    }

    pub(crate) fn dot(&self, [x, y]: Position) -> Dot {
        let down = if self.y_down { y - self.min[1] } else { self.max[1] - y };
        // Through i32, which saturates, so that the difference of two dots cannot overflow.
        [x - self.min[0], down].map(|length| i64::from(self.scaled(length).round() as i32))
    }
}
