import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def at_once(calls):
    """Run each call in its own thread, all released together. Gives each result or exception."""
    barrier = threading.Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            barrier.wait()
            return call()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
