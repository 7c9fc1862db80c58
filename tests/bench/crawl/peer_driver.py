"""Runs in Crawl4AI's environment: answers each line of URLs with a line of their Markdown, eight at once."""

import asyncio
import json
import sys

from crawl4ai import AsyncWebCrawler, BrowserConfig, CacheMode, CrawlerRunConfig


async def serve(address, run_settings):
    replies, sys.stdout = sys.stdout, sys.stderr
    # Without an isolated context, its parallel pages abort each other.
    browser = BrowserConfig(
        browser_mode="custom",
        cdp_url=address,
        create_isolated_context=True,
        ignore_https_errors=True,
        verbose=False,
    )
    run = CrawlerRunConfig(
        cache_mode=CacheMode.BYPASS,
        semaphore_count=8,
        mean_delay=0,
        max_range=0,
        verbose=False,
        **run_settings,
    )
    async with AsyncWebCrawler(config=browser) as crawler:
        while line := await asyncio.to_thread(sys.stdin.readline):
            urls = json.loads(line)
            results = await crawler.arun_many(urls, run) if urls[1:] else [await crawler.arun(urls[0], run)]
            texts = {result.url: str(result.markdown) for result in results if result.success}
            print(json.dumps([texts.get(url, "") for url in urls]), file=replies, flush=True)


if __name__ == "__main__":
    asyncio.run(serve(sys.argv[1], json.loads(sys.argv[2])))
