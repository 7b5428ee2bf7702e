"""Small invented sheets that several tests share."""

POWERS = ("Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey")

LONG = """\
game,zine,gm,started,finished,power,player,from,to,left,result,centres
1990A,Test Zine,Nora North,1990-01-15,1991-06-25,Austria,Una Upton,,,,eliminated,0
1990A,,,,,England,"Vic Vale, Jr.",,,,survived,6
1990A,,,,,France,Renée Søby,,,,won,18
1990A,,,,,Germany,Walt West,,F1902,dropped,,
1990A,,,,,Germany,Xena Xu,W1902,,,survived,10
1990A,,,,,Italy,Yves Young,,,,eliminated,0
1990A,,,,,Russia,Zed Zane,,,,eliminated,0
1990A,,,,,Turkey,Olive Oak,,,,eliminated,0
1990AB,Other Zine,Nora North,1990-09-21,,Austria,Olive Oak,,,,,
1990AB,,,,,England,Una Upton,,,,,
"""

WIDE = """\
Game,Zine,GM,Started,Finished,Austria,England,France,Germany,Italy,Russia,Turkey,Result,\
A centres,E centres,F centres,G centres,I centres,R centres,T centres
1990A,Test Zine,Nora North,1990-01-15,1991-06-25,Una Upton,"Vic Vale, Jr.",Renée Søby,\
"Walt West (dro F02), Xena Xu (from W02)",Yves Young,Zed Zane,Olive Oak,Won: France,0,6,18,10,0,0,0
1990AB,Other Zine,Nora North,1990-09-21,,Olive Oak,Una Upton,,,,,,,,,,,,,
"""

SPRING = """\
Game: 1990AB
Spring 1901
Austria: A VIE-GAL, A BUD-SER, F TRI-ALB
England: F LON-NTH, F EDI-NWG, A LVP-YOR
France: F BRE-MAO, A PAR-BUR, A MAR-SPA
Germany: F KIE-DEN, A BER-KIE, A MUN-RUH
Italy: F NAP-ION, A ROM-APU, A VEN hold
Russia: F STP(s)-BOT, A MOS-UKR, A WAR-GAL, F SEV-BLA
Turkey: F ANK-BLA, A CON-BUL, A SMY-CON
"""
