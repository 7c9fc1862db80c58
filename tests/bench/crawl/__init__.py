"""Crawls of real sites: what they find, the memory that they take, and their speed beside Crawl4AI."""
