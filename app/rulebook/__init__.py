"""The rule sets on offer, and the look-up tables that let a browser play without rules of its own."""
