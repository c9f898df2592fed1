"""Karnöffel."""

from stammtisch.rulesets.karnoeffel.rules import Karnoeffel

__all__ = ["Karnoeffel"]
