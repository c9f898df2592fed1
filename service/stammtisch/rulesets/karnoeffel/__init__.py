"""Karnöffel."""

from .rules import Karnoeffel

__all__ = ["Karnoeffel"]
