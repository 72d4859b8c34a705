#pragma once

#include <cmath>

#include "core/hand/skeleton.h"

namespace barehand {

/// Four SIMD lanes that Eigen treats as one scalar, so that its geometry code works on four joints at once.
struct Lanes {
    Lanes() = default;
    explicit Lanes(float value) : values(Eigen::Array4f::Constant(value)) {}
    template <typename Expression>
    explicit Lanes(const Eigen::ArrayBase<Expression>& each) : values(each) {}

    friend Lanes operator+(const Lanes& a, const Lanes& b) { return Lanes(a.values + b.values); }
    friend Lanes operator-(const Lanes& a, const Lanes& b) { return Lanes(a.values - b.values); }
    friend Lanes operator*(const Lanes& a, const Lanes& b) { return Lanes(a.values * b.values); }
    friend Lanes operator/(const Lanes& a, const Lanes& b) { return Lanes(a.values / b.values); }
    friend Lanes sqrt(const Lanes& a) { return Lanes(a.values.sqrt()); }
    friend Lanes copysign(float size, const Lanes& sign) {
        return Lanes(sign.values.unaryExpr([&](float each) { return std::copysign(size, each); }));
    }
    Lanes operator-() const { return Lanes(-values); }
    Lanes& operator+=(const Lanes& other) { return *this = *this + other; }
    Lanes& operator*=(const Lanes& other) { return *this = *this * other; }

    Eigen::Array4f values;
};

}  // namespace barehand

template <>
struct Eigen::NumTraits<barehand::Lanes> : Eigen::NumTraits<float> {
    using Real = barehand::Lanes;
    using NonInteger = barehand::Lanes;
    using Nested = barehand::Lanes;
    using Literal = barehand::Lanes;
};

namespace barehand {

using FourVectors = Eigen::Matrix<Lanes, 3, 1>;
using FourQuats = Eigen::Quaternion<Lanes>;

/// The first joint of each group of four. The last group overlaps the one before, since 26 is no multiple of
/// 4.
inline constexpr std::array<std::size_t, 7> kJointGroups{0, 4, 8, 12, 16, 20, kJointCount - 4};

/// Appends a zero, because Eigen has vector instructions for four rows and none for three.
inline Eigen::Vector4f padded(const Vec3& point) { return {point.x(), point.y(), point.z(), 0}; }

/// Transposes the four vectors `column(0)` to `column(3)` into one vector of lanes.
template <typename Column>
Eigen::Matrix<Lanes, 4, 1> into_lanes(Column column) {
    Eigen::Matrix4f square;
    square << column(0), column(1), column(2), column(3);
    square.transposeInPlace();
    return {Lanes(square.col(0).array()), Lanes(square.col(1).array()), Lanes(square.col(2).array()),
            Lanes(square.col(3).array())};
}

/// The inverse of into_lanes: column i holds lane i. With three rows, the fourth is zero.
template <int Rows>
Eigen::Matrix4f out_of_lanes(const Eigen::Matrix<Lanes, Rows, 1>& lanes) {
    Eigen::Matrix4f square = Eigen::Matrix4f::Zero();
    for (int row = 0; row < Rows; ++row) {
        square.col(row) = lanes[row].values;
    }
    square.transposeInPlace();
    return square;
}

}  // namespace barehand
