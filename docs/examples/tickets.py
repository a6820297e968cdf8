"""A year of made-up support tickets on five themes. Battery trouble starts in July."""

import random
from datetime import date, timedelta

_THEMES = [
    "credit card, invoice, double charge, refund, monthly fee, bank statement",
    "password reset, login page, security code, user name, account lock",
    "parcel, tracking number, courier, delivery address, customs form",
    "video call, wireless network, router, weak signal, download speed",
    "battery life, charger, power cable, standby mode, firmware update",
]
_FORMS = [
    "There is a problem with the {} and the {}. What about my {}?",
    "I have a question about my {}. It is about the {}, and also the {}.",
    "Can you help with the {}? After the {}, there was no {}.",
]
_random = random.Random(0)

DATES = [date(2024, 1, 1) + timedelta(_random.randrange(366)) for _ in range(600)]
TICKETS = []
for _day in DATES:
    (_theme,) = _random.choices(_THEMES, [8, 6, 4, 3, 12 * (_day.month > 6)])
    TICKETS.append(
        _random.choice(_FORMS).format(*_random.sample(_theme.split(", "), 3))
    )
