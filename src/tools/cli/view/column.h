#pragma once

#include <array>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "core/hand/skeleton.h"

namespace barehand::cli {

/// One number for each frame, as text that page/data.js reads. Differences between frames take about a
/// character each, which keeps ten minutes of two skeletons within what a browser opens quickly.
class Column {
public:
    Column() = default;
    explicit Column(double step) : step_(step) {}

    /// Frames must come in order. One that is skipped, or whose value is not finite, has no number.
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

/// The wrist finely enough to show jitter, and the joints relative to it.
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
