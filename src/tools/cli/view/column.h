#pragma once

#include <array>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "core/hand/skeleton.h"

namespace barehand::cli {

/// One number for each frame, quantized to `step` and delta-encoded as text that page/data.js decodes. A
/// frame takes about one character, so a browser opens ten minutes of two skeletons quickly.
class Column {
public:
    Column() = default;
    explicit Column(double step) : step_(step) {}

    /// Frames must be set in order. A frame that is skipped, or whose value is not finite, is stored as
    /// having no value.
    void set(std::size_t frame, double value);

    friend void to_json(nlohmann::json& json, const Column& column);

private:
    double step_ = 1;
    std::string text_;
    std::size_t length_ = 0;
    std::int64_t last_steps_ = 0;
};

class VectorColumns {
public:
    explicit VectorColumns(double step = kCoarseStepM) : axes_{Column(step), Column(step), Column(step)} {}

    void set(std::size_t frame, const Vec3& value);

    friend void to_json(nlohmann::json& json, const VectorColumns& columns);

private:
    static constexpr double kCoarseStepM = 0.0005;

    std::array<Column, 3> axes_;
};

/// A hand's joints: the wrist at a resolution that shows jitter, and the other joints more coarsely, relative
/// to it.
class SkeletonColumns {
public:
    void set(std::size_t frame, const HandSample& hand);

    friend void to_json(nlohmann::json& json, const SkeletonColumns& columns);

private:
    static constexpr double kFineStepM = 0.00001;

    Column tracked_;
    VectorColumns wrist_{kFineStepM};
    std::array<VectorColumns, kJointCount> joints_;
};

}  // namespace barehand::cli
