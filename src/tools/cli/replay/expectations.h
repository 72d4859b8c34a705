#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/cli/app/presses.h"
#include "trace/trace_frame.h"

namespace barehand::cli {

struct ExpectedPress : app::Press {
    bool may_end_any_time = false;
};

struct ExpectedPose {
    Side side = kLeft;
    double at_s = 0;
    std::string of;  // "grip", "aim" or a joint's name
    std::optional<Vec3> position;
    std::optional<Quat> orientation;
};

/// What `replay --expect` reads; docs/reference/traces.md describes it.
struct Expectations {
    double tolerance_ms = 50;
    double tolerance_mm = 10;
    double tolerance_deg = 5;
    std::optional<std::vector<ExpectedPress>> presses;  // all of them, if given
    std::vector<ExpectedPose> poses;
};

/// Throws Failure, naming the file and the line or key.
Expectations read_expectations(const std::filesystem::path& path);

/// Ticks expectations off as a replay runs.
class Comparison {
public:
    explicit Comparison(Expectations expectations);

    void add(const app::Press& press);
    void add(const trace::Frame& seen);
    /// Counts what never came.
    void finish();

    [[nodiscard]] std::size_t difference_count() const { return difference_count_; }
    /// The first few dozen.
    [[nodiscard]] const std::vector<std::string>& differences() const { return differences_; }

private:
    [[nodiscard]] bool matches(const ExpectedPress& expected, const app::Press& press) const;
    void compare(const ExpectedPose& expected, const trace::Hand& hand);
    void differ(std::string difference);

    Expectations outstanding_;
    std::size_t difference_count_ = 0;
    std::vector<std::string> differences_;
};

}  // namespace barehand::cli
