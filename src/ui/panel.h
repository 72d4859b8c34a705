#pragma once

#include <functional>

#include "ui/canvas.h"
#include "ui/composition.h"

namespace barehand::ui {

/// One panel's canvas, and the picture that was last made from it. A picture is never changed once it is
/// handed out, since the app's thread may be uploading it.
class Panel {
public:
    Panel(PanelId id, PixelLayout layout);

    [[nodiscard]] Rect bounds() const { return canvas_.bounds(); }
    [[nodiscard]] const std::shared_ptr<const Picture>& picture() const { return picture_; }

    /// Draws an area anew, if it is not empty, and fades the whole. The picture is replaced only if it
    /// differs.
    void repaint(const Rect& area, float opacity, const std::function<void(Canvas&)>& draw);

private:
    void encode(Rect area);

    Canvas canvas_;
    PixelLayout layout_;
    float opacity_ = 1;
    std::shared_ptr<const Picture> picture_;
};

}  // namespace barehand::ui
