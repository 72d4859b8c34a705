#pragma once

#include <cmath>

#include "core/hand/skeleton.h"

namespace barehand {

/// Four numbers that Eigen's geometry takes for one, so that each instruction works on four joints.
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

/// The first of each four joints. The last four overlap those before.
inline constexpr std::array<std::size_t, 7> kJointGroups{0, 4, 8, 12, 16, 20, kJointCount - 4};

/// Eigen has vector instructions for four rows, and none for three.
inline Eigen::Vector4f padded(const Vec3& point) { return {point.x(), point.y(), point.z(), 0}; }

/// Gathers what `column` gives for lanes 0 to 3.
template <typename Column>
Eigen::Matrix<Lanes, 4, 1> into_lanes(Column column) {
    Eigen::Matrix4f square;
    square << column(0), column(1), column(2), column(3);
    square.transposeInPlace();
    return {Lanes(square.col(0).array()), Lanes(square.col(1).array()), Lanes(square.col(2).array()),
            Lanes(square.col(3).array())};
}

/// A column for each lane. A FourVectors' fourth row is zero.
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
