#pragma once

#include <limits>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

namespace barehand::trace {

/// An invalid field. The message names the key and what was expected; the caller adds the file and the line.
struct FieldError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A JSON value that knows its path from the root, for error messages. It must not outlive its parent.
class Field {
public:
    explicit Field(const nlohmann::json& root) : value_(&root) {}

    /// False for a key that is absent or null.
    explicit operator bool() const { return value_ != nullptr && !value_->is_null(); }
    const nlohmann::json* operator->() const { return value_; }

    Field operator[](std::string_view key) const;
    [[nodiscard]] Field element(std::size_t index) const { return {&(*value_)[index], this, {}, index}; }

    void expect(bool holds, std::string_view wanted) const {
        if (!holds) {
            fail(wanted);
        }
    }
    void expect_list(std::size_t size, std::string_view wanted) const {
        expect(*this && value_->is_array() && value_->size() == size, wanted);
    }

    [[nodiscard]] bool flag(bool otherwise) const;
    /// The string, or an empty one if the key is absent.
    [[nodiscard]] std::string text() const;
    /// The number, or NaN for null.
    [[nodiscard]] float number() const {
        if (value_->is_null()) {
            return std::numeric_limits<float>::quiet_NaN();
        }
        expect(value_->is_number(), "a number or null");
        return static_cast<float>(value_->get<double>());
    }

private:
    Field(const nlohmann::json* value, const Field* parent, std::string_view key, std::size_t index)
        : value_(value), parent_(parent), key_(key), index_(index) {}

    [[noreturn]] void fail(std::string_view wanted) const;
    [[nodiscard]] std::string path() const;

    const nlohmann::json* value_;
    const Field* parent_ = nullptr;
    std::string_view key_;
    std::size_t index_ = 0;
};

/// The JSON parser's description of a syntax error, without its error number, position or quoted input.
std::string syntax_problem(const std::exception& error);

}  // namespace barehand::trace
