#include "tools/cli/replay/expectations.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace barehand::cli {
namespace {

constexpr std::size_t kMaxDifferencesShown = 50;

std::optional<Pose> pose_named(const std::string& name, const trace::Hand& hand) {
    if (name == "grip" || name == "aim") {
        return name == "grip" ? hand.controller.grip : hand.controller.aim;
    }
    const auto joint = std::find(kJointNames.begin(), kJointNames.end(), name) - kJointNames.begin();
    return hand.active ? std::optional(hand.joints.at(static_cast<std::size_t>(joint)).pose) : std::nullopt;
}

std::string subject_of(const ExpectedPose& pose) {
    return fmt::format("{} {} at {:.3f} s", name_of(pose.side), pose.of, pose.at_s);
}

}  // namespace

Comparison::Comparison(Expectations expectations) : pending_(std::move(expectations)) {
    // Sorted latest first, so that the next pose to check can be popped from the back.
    std::stable_sort(pending_.poses.begin(), pending_.poses.end(),
                     [](const ExpectedPose& a, const ExpectedPose& b) { return a.at_s > b.at_s; });
    if (auto& presses = pending_.presses) {
        std::stable_sort(presses->begin(), presses->end(),
                         [](const ExpectedPress& a, const ExpectedPress& b) { return a.from_s < b.from_s; });
    }
}

bool Comparison::matches(const ExpectedPress& expected, const app::Press& press) const {
    const auto is_near = [&](double a_s, double b_s) {
        return std::chrono::abs(trace::from_seconds(a_s - b_s)) <=
               trace::from_seconds(pending_.tolerance_ms / 1000);
    };
    const bool ends_alike =
        expected.to_s && press.to_s ? is_near(*expected.to_s, *press.to_s) : expected.to_s == press.to_s;
    return expected.side == press.side && expected.input == press.input &&
           is_near(expected.from_s, press.from_s) && (ends_alike || expected.may_end_any_time);
}

void Comparison::add(const app::Press& press) {
    if (auto& presses = pending_.presses) {
        const auto match = std::find_if(presses->begin(), presses->end(), [&](const ExpectedPress& expected) {
            return matches(expected, press);
        });
        if (match == presses->end()) {
            add_difference("not expected: " + app::describe(press));
        } else {
            presses->erase(match);
        }
    }
}

void Comparison::add(const trace::Frame& seen) {
    auto& poses = pending_.poses;
    for (; !poses.empty() && trace::from_seconds(poses.back().at_s) <= seen.t; poses.pop_back()) {
        compare(poses.back(), seen.hands[poses.back().side]);
    }
}

void Comparison::compare(const ExpectedPose& expected, const trace::Hand& hand) {
    const std::optional<Pose> pose = pose_named(expected.of, hand);
    if (!pose || !is_well_formed_pose(*pose)) {
        add_difference(subject_of(expected) + ": the app saw no such pose");
        return;
    }
    const auto& [q, p] = *pose;
    const float off_mm = to_mm((p - expected.position.value_or(p)).norm());
    if (off_mm > pending_.tolerance_mm) {
        add_difference(fmt::format("{}: the position [{:.4f}, {:.4f}, {:.4f}] is {:.1f} mm off",
                                   subject_of(expected), p.x(), p.y(), p.z(), off_mm));
    }
    const float off_deg = expected.orientation ? to_degrees(q.angularDistance(*expected.orientation)) : 0;
    if (off_deg > pending_.tolerance_deg) {
        add_difference(
            fmt::format("{}: the orientation [{:.4f}, {:.4f}, {:.4f}, {:.4f}] is {:.1f} degrees off",
                        subject_of(expected), q.x(), q.y(), q.z(), q.w(), off_deg));
    }
}

void Comparison::finish() {
    for (const ExpectedPress& press : pending_.presses.value_or(std::vector<ExpectedPress>{})) {
        add_difference("missing: " + (press.may_end_any_time
                                          ? fmt::format("{} {} from {:.3f} s", name_of(press.side),
                                                        press.input, press.from_s)
                                          : app::describe(press)));
    }
    for (const ExpectedPose& pose : pending_.poses) {
        add_difference(subject_of(pose) + ": the trace ends before then");
    }
}

void Comparison::add_difference(std::string difference) {
    if (++difference_count_ <= kMaxDifferencesShown) {
        differences_.push_back(std::move(difference));
    }
}

}  // namespace barehand::cli
