#include "tools/cli/replay/wander_meter.h"

#include <Eigen/Cholesky>
#include <cmath>

namespace barehand::cli {
namespace {

constexpr double kDriftSigmaS = 0.2;
constexpr double kHalfWindowS = 4 * kDriftSigmaS;

Eigen::Vector2d step_between(const Pose& from, const Pose& to) {
    return {(to.position - from.position).norm(), to.orientation.angularDistance(from.orientation)};
}

}  // namespace

void WanderMeter::Travel::operator+=(const Travel& more) {
    seconds += more.seconds;
    raw += more.raw;
    filtered += more.filtered;
}

void WanderMeter::add(double time_s, const Pose& raw, const Pose& filtered) {
    constexpr double kStallS = 0.05;
    // Samples closer together than this are merged, which bounds the size of the window.
    constexpr double kClosestSamplesS = 0.004;
    if (time_s - last_time_s_ >= kStallS) {
        end_run();
    }
    if (window_.empty()) {
        run_start_s_ = time_s;
        window_.push_back({time_s, raw.position, {}});
    } else {
        if (time_s - window_.back().time_s >= kClosestSamplesS) {
            window_.push_back({time_s, raw.position, {}});
        }
        window_.back().travel +=
            {time_s - last_time_s_, step_between(last_raw_, raw), step_between(last_filtered_, filtered)};
    }
    last_time_s_ = time_s;
    last_raw_ = raw;
    last_filtered_ = filtered;
    while (time_s - window_[classified_].time_s > kHalfWindowS) {
        classify_next();
    }
    for (; window_[classified_].time_s - window_.front().time_s > kHalfWindowS; --classified_) {
        window_.pop_front();
    }
}

void WanderMeter::end_run() {
    while (classified_ < window_.size()) {
        classify_next();
    }
    end_rest();
    window_.clear();
    classified_ = 0;
}

void WanderMeter::classify_next() {
    constexpr double kSettlingS = 1;
    constexpr double kRestingMPerS = 0.01;
    const Sample& sample = window_[classified_++];
    if (sample.time_s - run_start_s_ <= kSettlingS || drift_m_per_s(sample) >= kRestingMPerS) {
        end_rest();
    } else if (resting_) {
        rest_ += sample.travel;
    } else {
        resting_ = true;
    }
}

/// The wrist's speed at `middle`, from a local quadratic regression of position on time with Gaussian
/// weights.
double WanderMeter::drift_m_per_s(const Sample& middle) const {
    Eigen::Matrix3d moments = Eigen::Matrix3d::Zero();
    Eigen::Matrix3d sums = Eigen::Matrix3d::Zero();
    for (const Sample& sample : window_) {
        const double sigmas = (sample.time_s - middle.time_s) / kDriftSigmaS;
        const Eigen::Vector3d terms(1, sigmas, sigmas * sigmas);
        const Eigen::Vector3d weighted = std::exp(-sigmas * sigmas / 2) * terms;
        moments.noalias() += weighted * terms.transpose();
        sums.noalias() += weighted * (sample.position - middle.position).cast<double>().transpose();
    }
    return moments.ldlt().solve(sums).row(1).norm() / kDriftSigmaS;
}

void WanderMeter::end_rest() {
    constexpr double kShortestRestS = 1;
    if (rest_.seconds >= kShortestRestS) {
        at_rest_ += rest_;
    }
    rest_ = {};
    resting_ = false;
}

}  // namespace barehand::cli
