#pragma once

#include "ui/panel.h"
#include "ui/widget_page.h"

namespace barehand::ui {

/// The widget's text, in the lines in which it is drawn.
std::vector<std::u32string> lines_of(const Widget& widget, Font& font);

/// A panel of widgets, which repaints only those that have changed.
class WidgetPanel {
public:
    WidgetPanel(PanelId id, PixelLayout layout) : panel_(id, layout) {}

    const std::shared_ptr<const Picture>& paint(const std::vector<Widget>& widgets, float opacity,
                                                Font& font);

private:
    Panel panel_;
    std::vector<Widget> painted_;
};

}  // namespace barehand::ui
