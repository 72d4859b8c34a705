#pragma once

#include "settings/menu_store.h"
#include "ui/gesture_map.h"

// What the menu's pages share.
namespace barehand::ui {

inline constexpr Rect kMenuBar{24, 16, 976, kTargetPx};
inline constexpr Rect kMenuTabs{24, 88, 976, kTargetPx};
inline constexpr Rect kMenuBody{24, 164, 976, 432};
/// For a hint, or the outcome of the last change.
inline constexpr Rect kMenuNote{32, 602, 960, 2 * kLinePx};
inline constexpr Rect kMenuFooter{24, 686, 976, kTargetPx};

/// A row of targets in the body. Six fit.
constexpr Rect body_row(int index) {
    return {kMenuBody.x, kMenuBody.y + index * (kTargetPx + 8), kMenuBody.width, kTargetPx};
}

/// What a page is laid out from. Its actions may keep `store` and `report`, but nothing else.
struct PageContext {
    const Step& step;
    const std::vector<GestureRow>& gestures;
    settings::MenuStore& store;
    /// Shows the outcome of a change, unless it is empty.
    std::function<void(std::string)> report;
};

}  // namespace barehand::ui
