"""The published JSON Schemas against what gpuvet writes."""

import json
import unittest

import jsonschema
import saved
from support import product, sim


def load(name):
    return json.loads((product.SOURCE_DIR / "docs" / name).read_text())


def closed(schema):
    """Readers must allow unknown fields; the writer must have none."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    closing = {"additionalProperties": False} if "properties" in schema else {}
    return {**closing, **{key: closed(value) for key, value in schema.items()}}


def objects_in(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from objects_in(item)


class Schema(saved.Case):
    def validate(self, document, name="report.schema.json"):
        jsonschema.validate(document, closed(load(name)))

    def test_real_reports(self):
        self.validate(saved.passing())
        self.validate(saved.lost())
        self.validate(saved.failing())
        self.validate(sim.run([sim.gpu(model="absent")]).report)
        self.validate(sim.run([sim.gpu(free="1M")]).report)
        self.validate(
            product.run("--allow-software", "--inject", "0:0", *saved.SHORT).report
        )

    def test_schema_and_writer_have_the_same_fields(self):
        sample = saved.sample()
        self.validate(sample)
        timed = sim.run([], "--size", "1M", "--test", "bandwidth.*,link.*").report
        self.validate(timed)
        written = {key for item in objects_in([sample, timed]) for key in item}
        schemas = objects_in(load("report.schema.json"))
        described = {key for item in schemas for key in item.get("properties", ())}
        self.assertEqual(described, written)

    def test_wrong_reports_do_not_validate(self):
        for fields in (
            {"verdict": "fine"},
            {"seed": 7},
            {"novel": 1},
            {"complete": False},
        ):
            with self.subTest(fields), self.assertRaises(jsonschema.ValidationError):
                self.validate(saved.passing(**fields))

    def test_a_fleet(self):
        no_gpu = saved.passing(verdict="not-tested", cause="no-gpu", devices=[])
        for number, report in enumerate(
            [saved.passing(), saved.passing(), no_gpu, b""]
        ):
            self.save(f"{number}.json", report)
        cards = [saved.card(0), saved.card(1, card={"serial": "S1"})]
        self.save("a.json", saved.node("a", *cards))
        self.save("b.json", saved.node("b", saved.broken()))
        self.save("b2.json", saved.node("b", saved.card(gbs=1), day=2))
        self.save("b3.json", saved.node("b", saved.card(gbs=2), day=3))
        fleet = self.as_json(self.folder)
        self.assertTrue(fleet["histories"] and fleet["nodes"])
        self.validate(fleet, "fleet.schema.json")


if __name__ == "__main__":
    unittest.main()
