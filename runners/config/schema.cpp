#include "runners/config/schema.hpp"

#include <cmath>

namespace lodbench::runner {
namespace {

using Kind = Parameter::Kind;

const char* json_type(Kind kind) {
  switch (kind) {
    case Kind::boolean:
      return "boolean";
    case Kind::integer:
      return "integer";
    case Kind::number:
      return "number";
    case Kind::text:
    case Kind::path:
      return "string";
    case Kind::list:
      return "array";
    case Kind::record:
    case Kind::map:
      return "object";
    default:
      return nullptr;
  }
}

/// A null field stands for "not set", and a null parameter unsets what an earlier layer gave.
Record or_null(Record schema) {
  if (schema["type"].is_text()) schema.set("type", List{schema["type"], "null"});
  if (Value* choices = schema.find("enum")) choices->list().emplace_back();
  if (Value* alternatives = schema.find("anyOf")) alternatives->list().emplace_back(Record{{"type", "null"}});
  return schema;
}

/// Writes declarations as schemas. A scenario's parameters appear in several places, and are referred to.
struct SchemaWriter {
  std::string params_reference;

  [[nodiscard]] Record part(const Parameter& declared, bool in_params) const {
    const bool is_params = !in_params && declared.name == "params" && declared.kind == Kind::record;
    return is_params ? Record{{"$ref", params_reference}} : whole(declared, in_params);
  }

  [[nodiscard]] Record whole(const Parameter& declared, bool in_params) const {
    Record schema{{"description", declared.help + (declared.unit.empty() ? "" : " (" + declared.unit + ")")}};
    if (const char* type = json_type(declared.kind)) schema.append("type", type);
    const bool is_list = declared.kind == Kind::list;
    const char* lowest = declared.min_is_excluded ? "exclusiveMinimum" : "minimum";
    if (std::isfinite(declared.min)) schema.append(is_list ? "minItems" : lowest, declared.min);
    if (std::isfinite(declared.max)) schema.append(is_list ? "maxItems" : "maximum", declared.max);
    if (!declared.default_value.is_null() && declared.kind != Kind::record)
      schema.append("default", declared.default_value);
    if (declared.kind == Kind::choice) schema.append("enum", to_list(declared.choices));
    if (declared.kind == Kind::text && !declared.choices.empty())
      schema.append("anyOf", List{Record{{"enum", to_list(declared.choices)}}, Record{{"pattern", "[(*]"}}});
    if (is_list) schema.append("items", part(declared.parts[0], in_params));
    if (declared.kind == Kind::map) schema.append("additionalProperties", or_null(part(declared.parts[0], in_params)));
    if (declared.kind == Kind::record) add_fields(schema, declared, in_params);
    if (declared.kind == Kind::one_of) {
      List alternatives;
      for (const Parameter& alternative : declared.parts) alternatives.emplace_back(part(alternative, in_params));
      schema.append("anyOf", std::move(alternatives));
    }
    return schema;
  }

  void add_fields(Record& schema, const Parameter& declared, bool in_params) const {
    Record properties;
    List required;
    for (const Parameter& field : declared.parts) {
      // Any layer may give a required parameter, so no one layer must.
      const bool is_required = field.is_required && !in_params;
      properties.append(field.name, is_required ? part(field, in_params) : or_null(part(field, in_params)));
      if (is_required) required.emplace_back(field.name);
    }
    schema.append("properties", std::move(properties));
    if (!required.empty()) schema.append("required", std::move(required));
    schema.append("additionalProperties", false);
  }
};

}  // namespace

Record config_schema(const Vocabulary& vocabulary) {
  const Words names = names_of(vocabulary.scenarios);
  const Record common = SchemaWriter().whole(config_declaration(names, nullptr, vocabulary.gate_kinds), false);
  Record definitions;
  List cases;
  for (const ScenarioInfo& scenario : vocabulary.scenarios) {
    const SchemaWriter writer{"#/definitions/" + scenario.name};
    definitions.append(scenario.name, or_null(writer.whole(params_declaration(scenario), true)));
    const Record own = writer.whole(config_declaration(names, &scenario, vocabulary.gate_kinds), false);
    Record differing;
    for (const auto& [key, property] : own["properties"].record()) {
      if (property != common["properties"][key]) differing.append(key, property);
    }
    const Record is_chosen{{"properties", Record{{"scenario", Record{{"const", scenario.name}}}}}};
    cases.emplace_back(Record{{"if", is_chosen}, {"then", Record{{"properties", std::move(differing)}}}});
  }

  Record schema{{"$schema", "http://json-schema.org/draft-07/schema#"}};
  for (const auto& [key, value] : common) schema.append(key, value);
  schema.append("allOf", std::move(cases));
  schema.append("definitions", std::move(definitions));
  return schema;
}

}  // namespace lodbench::runner
