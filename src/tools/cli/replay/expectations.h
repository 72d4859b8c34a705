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
    std::string of;  // "grip", "aim" or a joint's name.
    std::optional<Vec3> position;
    std::optional<Quat> orientation;
};

/// What `replay --expect` reads; docs/reference/traces.md describes it.
struct Expectations {
    double tolerance_ms = 50;
    double tolerance_mm = 10;
    double tolerance_deg = 5;
    std::optional<std::vector<ExpectedPress>> presses;  // If given, this must list every press.
    std::vector<ExpectedPose> poses;
};

/// Reads an expectations file. Throws Failure, naming the file and the line or key.
Expectations read_expectations(const std::filesystem::path& path);

/// Checks a replay's presses and poses against the expectations as it runs.
class Comparison {
public:
    explicit Comparison(Expectations expectations);

    void add(const app::Press& press);
    void add(const trace::Frame& seen);
    /// Reports each expectation that was never met.
    void finish();

    [[nodiscard]] std::size_t difference_count() const { return difference_count_; }
    /// Descriptions of the first 50 differences.
    [[nodiscard]] const std::vector<std::string>& differences() const { return differences_; }

private:
    [[nodiscard]] bool matches(const ExpectedPress& expected, const app::Press& press) const;
    void compare(const ExpectedPose& expected, const trace::Hand& hand);
    void add_difference(std::string difference);

    Expectations pending_;
    std::size_t difference_count_ = 0;
    std::vector<std::string> differences_;
};

}  // namespace barehand::cli
