#include "ui/picture.h"

#include <algorithm>

namespace barehand::ui {

Rect intersection_of(const Rect& a, const Rect& b) {
    const int x = std::max(a.x, b.x);
    const int y = std::max(a.y, b.y);
    return {x, y, std::min(a.right(), b.right()) - x, std::min(a.bottom(), b.bottom()) - y};
}

Rect union_of(const Rect& a, const Rect& b) {
    if (a.is_empty() || b.is_empty()) {
        return a.is_empty() ? b : a;
    }
    const int x = std::min(a.x, b.x);
    const int y = std::min(a.y, b.y);
    return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

Picture::Picture(int width_px, int height_px)
    : width(width_px),
      height(height_px),
      bytes(height * row_bytes()),
      tile_versions(static_cast<std::size_t>(columns()) * rows(), 1) {}

}  // namespace barehand::ui
