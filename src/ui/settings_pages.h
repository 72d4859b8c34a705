#pragma once

#include "ui/menu_controls.h"
#include "ui/menu_layout.h"

// The pages of the menu that show and change settings. Each adds its body and its footer.
namespace barehand::ui {

/// `sheet` is the part of a long list that is shown. The page's button advances it.
void add_gestures_page(Page& page, const PageContext& context, std::size_t& sheet);
void add_sliders_page(Page& page, const PageContext& context, const std::vector<Control>& controls);
void add_switches_page(Page& page, const PageContext& context, const std::vector<Control>& controls);
void add_preset_page(Page& page, const PageContext& context);

}  // namespace barehand::ui
