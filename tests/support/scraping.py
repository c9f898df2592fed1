import requests
from prometheus_client.parser import text_string_to_metric_families


def total(server, name, **labels):
    return total_in(requests.get(f"{server.url}/metrics", timeout=30).text, name, **labels)


def total_in(text, name, **labels):
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    return sum(sample.value for sample in samples if sample.name == name and labels.items() <= sample.labels.items())
