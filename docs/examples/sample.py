"""A small sample in Chinese and English: (text, gold keywords, class).

The texts were written for this project, and the keywords are model-labelled.
"""

SAMPLE = [
    (
        "海上风电场完成并网\n"
        "这座海上风电场装有六十台风力发电机，通过海底电缆接入电网。"
        "风力发电机的叶片经过防腐处理，储能电站负责平衡电网的负荷。",
        ["海上风电场", "风力发电机", "电网", "储能电站"],
        "energy",
    ),
    (
        "屋顶光伏发电走进乡村\n"
        "村民在屋顶安装光伏组件，多余的电力卖给电网。"
        "光伏发电在中午最强，配上储能电池，夜间也有电力可用。",
        ["光伏发电", "光伏组件", "储能电池", "电网"],
        "energy",
    ),
    (
        "储能电站缓解用电高峰\n"
        "储能电站在夜间充电，在用电高峰向电网送出电力。"
        "磷酸铁锂电池寿命长，已成为储能电站的主流电池。",
        ["储能电站", "用电高峰", "磷酸铁锂电池"],
        "energy",
    ),
    (
        "红烧肉的家常做法\n"
        "五花肉切块焯水，用冰糖炒出糖色，加入酱油和生姜，小火慢炖。"
        "红烧肉收汁之后，五花肉软糯，配米饭最香。",
        ["红烧肉", "五花肉", "冰糖"],
        "cooking",
    ),
    (
        "手工饺子的和面技巧\n"
        "面粉加温水揉成面团，面团醒发半小时再擀饺子皮。"
        "饺子的馅料用猪肉和白菜，加入生姜和酱油调味。",
        ["饺子", "面团", "馅料"],
        "cooking",
    ),
    (
        "清蒸鲈鱼讲究火候\n"
        "鲈鱼铺上生姜和葱丝，大火蒸八分钟，淋上酱油和热油。"
        "火候一过，清蒸鲈鱼的鱼肉就会变老。",
        ["清蒸鲈鱼", "火候", "鱼肉"],
        "cooking",
    ),
    (
        "Solar panels on school roofs\n"
        "The town fitted solar panels to six schools. The solar panels send power to "
        "the grid at noon, and a storage battery keeps the rest for the evening.",
        ["solar panels", "storage battery", "grid"],
        "energy",
    ),
    (
        "Wind turbines grow taller\n"
        "Taller wind turbines reach steadier wind and make more power. The grid "
        "operator pairs each wind farm with a battery to smooth the power supply.",
        ["wind turbines", "wind farm", "grid operator"],
        "energy",
    ),
    (
        "Heat pumps and the winter grid\n"
        "Heat pumps need less power than electric heaters. In a cold week, heat pumps "
        "still raise peak demand, so the grid draws on battery storage.",
        ["heat pumps", "peak demand", "battery storage"],
        "energy",
    ),
    (
        "Sourdough bread at home\n"
        "Sourdough bread needs only flour, water and salt. Let the dough rise "
        "overnight, then bake it in a hot oven until the crust is dark.",
        ["sourdough bread", "dough", "crust"],
        "cooking",
    ),
    (
        "Tomato sauce for pasta\n"
        "Soften garlic in olive oil, add ripe tomatoes and salt, and let the tomato "
        "sauce simmer. Toss the pasta in the sauce with butter and fresh basil.",
        ["tomato sauce", "pasta", "olive oil"],
        "cooking",
    ),
    (
        "Apple pie with a crisp crust\n"
        "Rub cold butter into flour and salt, and chill the dough. Fill the crust with "
        "sliced apples, and bake the apple pie in a hot oven.",
        ["apple pie", "crust", "butter"],
        "cooking",
    ),
]

TEXTS, KEYWORDS, LABELS = map(list, zip(*SAMPLE, strict=True))
