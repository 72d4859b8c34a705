#pragma once

#include "tools/cli/view/column.h"
#include "trace/trace_frame.h"

namespace barehand::cli {

/// The page's data for the raw trace.
class TraceColumns {
public:
    void add(const trace::Frame& raw);
    [[nodiscard]] std::size_t frame_count() const { return frame_count_; }

    friend void to_json(nlohmann::json& json, const TraceColumns& columns);

private:
    struct Hand {
        SkeletonColumns skeleton;
        std::vector<std::pair<std::size_t, std::string>> labels;  // Each label with its first frame.
    };

    std::size_t frame_count_ = 0;
    Column time_s_{1e-6};
    Column dropped_;
    Column focused_;
    VectorColumns head_;
    VectorColumns gaze_;
    PerHand<Hand> hands_;
};

}  // namespace barehand::cli
