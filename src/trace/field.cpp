#include "trace/field.h"

#include <fmt/format.h>

namespace barehand::trace {
namespace {

constexpr std::size_t kLongestQuote = 60;

std::string description_of(const nlohmann::json* value) {
    if (value == nullptr) {
        return "nothing";
    }
    if (value->is_array()) {
        return fmt::format("a list of {}", value->size());
    }
    return value->is_object() ? "an object" : value->dump(-1, ' ', true).substr(0, kLongestQuote);
}

}  // namespace

Field Field::operator[](std::string_view key) const {
    expect(*this && value_->is_object(), "an object");
    const auto found = value_->find(key);
    return {found == value_->end() ? nullptr : &*found, this, key, 0};
}

bool Field::flag(bool otherwise) const {
    expect(!*this || value_->is_boolean(), "true or false");
    return *this ? value_->get<bool>() : otherwise;
}

std::string Field::text() const {
    expect(!*this || value_->is_string(), "text");
    return *this ? value_->get<std::string>() : std::string();
}

void Field::fail(std::string_view wanted) const {
    const std::string where = parent_ != nullptr ? fmt::format("\"{}\": ", path()) : "";
    throw FieldError(fmt::format("{}expected {}, found {}", where, wanted, description_of(value_)));
}

std::string Field::path() const {
    const std::string above = parent_->parent_ != nullptr ? parent_->path() : "";
    if (parent_->value_->is_array()) {
        return fmt::format("{}[{}]", above, index_);
    }
    return fmt::format("{}{}{}", above, above.empty() ? "" : ".", key_.substr(0, kLongestQuote));
}

std::string syntax_problem(const std::exception& error) {
    constexpr std::size_t kLongestProblem = 120;
    std::string_view text = error.what();
    text = text.substr(0, text.find("; last read"));
    const std::size_t dash = text.find(" - ");
    return std::string(
        text.substr(dash != std::string_view::npos ? dash + 3 : text.find(' ') + 1, kLongestProblem));
}

}  // namespace barehand::trace
