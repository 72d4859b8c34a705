#include "settings/schema.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "settings/declaration.h"

namespace barehand::settings {
namespace {

using Rule = nlohmann::ordered_json;

/// Converts through the float's shortest decimal form, so that 0.1F is written as 0.1.
Rule number_of(float number) { return Rule::parse(fmt::format("{}", number)); }

/// A rule for a JSON type. Null is allowed everywhere, since it removes a setting.
Rule of_type(const char* name) { return {{"type", Rule::array({name, "null"})}}; }

/// Converts declared types into JSON Schema rules, and collects the definitions of the named types.
class Writer {
public:
    Rule rule_for(const Type& type) {
        switch (type.kind) {
            case Type::Kind::kFlag:
                return of_type("boolean");
            case Type::Kind::kText:
                return of_type("string");
            case Type::Kind::kNumber:
                return with(of_type("number"), {{"minimum", number_of(type.range.least)},
                                                {"maximum", number_of(type.range.most)}});
            case Type::Kind::kChoice:
                return choice_rule(type);
            case Type::Kind::kList:
                return list_rule(type);
            case Type::Kind::kMap:
                return with(of_type("object"), {{"additionalProperties", rule_for(type.parts.front())}});
            case Type::Kind::kAnyOf:
                return any_of_rule(type);
            case Type::Kind::kObject:
                return object_rule(type);
            case Type::Kind::kNamed:
                break;
        }
        return reference_to(*type.named);
    }

    [[nodiscard]] const Rule& definitions() const { return definitions_; }

private:
    static Rule with(Rule rule, const Rule& more) {
        rule.update(more);
        return rule;
    }

    static Rule choice_rule(const Type& type) {
        Rule rule;
        const bool is_explained =
            std::ranges::any_of(type.choices, [](const Choice& choice) { return !choice.meaning.empty(); });
        for (const Choice& choice : type.choices) {
            rule["enum"].push_back(choice.name);
            if (is_explained) {
                rule["enumDescriptions"].push_back(choice.meaning);
            }
        }
        rule["enum"].push_back(nullptr);
        return rule;
    }

    Rule list_rule(const Type& type) {
        Rule rule = with(of_type("array"), {{"items", rule_for(type.parts.front())}});
        if (type.range.least > 0) {
            rule["minItems"] = number_of(type.range.least);
        }
        if (type.range.most > 0) {
            rule["maxItems"] = number_of(type.range.most);
        }
        return rule;
    }

    Rule any_of_rule(const Type& type) {
        Rule rule;
        for (const Type& alternative : type.parts) {
            rule["anyOf"].push_back(rule_for(alternative));
        }
        return rule;
    }

    /// No key is "required" here, since an earlier file may supply it.
    Rule object_rule(const Type& type) {
        Rule rule = with(of_type("object"), {{"additionalProperties", false}});
        for (const Declaration& member : type.members) {
            Rule property{{"description", member.about.meaning}};
            if (const bool* flag = std::get_if<bool>(&member.default_value)) {
                property["default"] = *flag;
            } else if (const float* number = std::get_if<float>(&member.default_value)) {
                property["default"] = number_of(*number);
            } else if (const auto* word = std::get_if<std::string_view>(&member.default_value)) {
                property["default"] = *word;
            } else if (!member.about.by_default.empty()) {
                property["defaultInWords"] = member.about.by_default;
            }
            rule["properties"][member.key] = with(property, rule_for(member.type));
        }
        return rule;
    }

    Rule reference_to(const NamedType& named) {
        const std::string name(named.name);
        if (!definitions_.contains(name)) {
            definitions_[name] = nullptr;  // A placeholder, which stops the recursion in a recursive type.
            const Rule rule = rule_for(named.define());
            definitions_[name] = named.words.empty() ? rule : with({{"title", named.words}}, rule);
        }
        return {{"$ref", "#/definitions/" + name}};
    }

    Rule definitions_ = Rule::object();
};

/// Formats the schema with one line for each rule that has no properties, so that changing a setting changes
/// one line.
std::string formatted(const Rule& rule, std::size_t indent, bool is_table = false) {
    std::string flat = rule.dump();
    if (!rule.is_structured() || (!is_table && flat.find("\"properties\"") == std::string::npos)) {
        return flat;
    }
    std::string text;
    for (const auto& member : rule.items()) {
        text += fmt::format("{}\n{:{}}{}{}", text.empty() ? "" : ",", "", indent + 2,
                            rule.is_object() ? Rule(member.key()).dump() + ": " : "",
                            formatted(member.value(), indent + 2, member.key() == "properties"));
    }
    return fmt::format("{}{}\n{:{}}{}", flat.front(), text, "", indent, flat.back());
}

}  // namespace

std::string schema_text() {
    Rule schema{
        {"$schema", "http://json-schema.org/draft-07/schema#"},
        {"title", "Barehand configuration"},
        {"description",
         "A file states only what differs, and null removes an entry. See docs/reference/configuration.md."},
        {"$comment", "Written by `barehand config schema`."},
        {"allowComments", true}};
    Writer writer;
    schema.update(writer.rule_for(file_type()));
    schema["type"] = "object";
    // A hand's section accepts the same keys as the file, except those that must be at the top level.
    Rule definitions = writer.definitions();
    Rule file_only = Rule::array();
    for (const auto& property : schema["properties"].items()) {
        if (!definitions["hand"]["properties"].contains(property.key())) {
            file_only.push_back(property.key());
        }
    }
    definitions["hand"] = {
        {"title", definitions["hand"]["title"]},
        {"anyOf",
         {{{"type", "null"}},
          {{"allOf", {{{"$ref", "#"}}}}, {"propertyNames", {{"not", {{"enum", file_only}}}}}}}}};
    schema["definitions"] = definitions;
    return formatted(schema, 0) + '\n';
}

}  // namespace barehand::settings
