#pragma once

#include "ui/composition.h"

namespace barehand::test {

/// What an eye would see of the display over a plain scene, blended as a compositor blends.
struct EyeView {
    static constexpr int kWidth = 1600;
    static constexpr int kHeight = 1300;

    /// It has the panels' own resolution. `scene` is an sRGB grey, from 0 to 255.
    EyeView(const ui::Composition& composition, const Pose& eye, int scene);

    std::vector<std::uint8_t> rgb;  // sRGB
};

}  // namespace barehand::test
