"""An authenticator app, written from RFC 6238 so that it shares no code with the product."""

import base64
import hmac
import re
import time

from balcao.core.accounts.services import second_factor


class Phone:
    def __init__(self, key):
        self.key = base64.b32decode(key.replace(" ", ""))
        self.recovery_codes = []

    @classmethod
    def reading(cls, page):
        return cls(re.search(r'id="key">([^<]+)', page)[1])

    @classmethod
    def paired_with(cls, user):
        device = second_factor.candidate(user)
        phone = cls(re.search(r"secret=(\w+)", device.config_url)[1])
        phone.recovery_codes = second_factor.turn_on(device, phone.code())
        return phone

    def code(self, seconds_ahead=0):
        step = int(time.time() + seconds_ahead) // 30
        digest = hmac.digest(self.key, step.to_bytes(8), "sha1")
        number = int.from_bytes(digest[digest[-1] & 15 :][:4]) & 0x7FFFFFFF
        return f"{number % 10**6:06}"

    def wrong_code(self):
        near = {self.code(seconds) for seconds in (-30, 0, 30)}
        return next(code for digit in "0123" if (code := digit * 6) not in near)
